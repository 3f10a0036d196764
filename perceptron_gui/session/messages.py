"""What a session has to tell its user."""

import contextlib
from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from perceptron_gui.core.errors import InputError


class Messages(QObject):
    """Notices and refusals for the user. Anyone may send one; the session's window displays it."""

    noticed = Signal(str)
    refused = Signal(str)

    def tell(self, text: str) -> None:
        """Say something that is worth knowing."""
        self.noticed.emit(text)

    def refuse(self, text: str) -> None:
        """Say why something was not done."""
        self.refused.emit(text)

    @contextlib.contextmanager
    def refusing(self) -> Iterator[None]:
        """Bad input inside this block changes nothing, and becomes a message."""
        try:
            yield
        except InputError as error:
            self.refuse(str(error))
