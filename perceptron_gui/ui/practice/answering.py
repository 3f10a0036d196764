"""The fields that an answer is typed in, and the card that replies to it."""

import contextlib
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.formatting import in_full
from perceptron_gui.core.teaching.typed import typed_numbers
from perceptron_gui.session.practice.reply import Reply
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.layout import Surface, column, label, named, row, set_role
from perceptron_gui.ui.widgets.prose import Paragraph, Prose

_ONWARD = Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space


class _Number(QLineEdit):
    def __init__(self, name: str, onward: Callable[[_Number, bool], object]) -> None:
        super().__init__(maxLength=40, alignment=Qt.AlignmentFlag.AlignCenter)
        named(self, name, "Type a number, such as -1.5 or 3/4. ? shows the answer")
        self.setObjectName("answer")
        self.setAcceptDrops(False)
        self._onward = onward
        self.textEdited.connect(lambda: set_role(self, ""))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ONWARD:
            self._onward(self, event.key() != Qt.Key.Key_Space)
        elif event.text() == "?":
            event.ignore()  # for the pane
        else:
            super().keyPressEvent(event)


class Numbers(QWidget):
    """Fields, each under its name. Space goes to the next; Enter submits them once all are filled."""

    def __init__(self, names: Sequence[str], submit: Callable[[], object], titled: bool = True) -> None:
        super().__init__()
        self._submit, self.fields = submit, [_Number(name, self._onward) for name in names]
        self._typed: list[str] = []  # the numbers typed one after another, with Space between them
        cells = [QWidget() for _ in names]
        for cell, name, field in zip(cells, names, self.fields, strict=True):
            layout = column(cell, 1)
            cell.setMaximumWidth(96)
            if titled:
                layout.addWidget(label(name, "symbol"), alignment=Qt.AlignmentFlag.AlignHCenter)
            layout.addWidget(field)
        self.setLayout(whole := row(*cells, None))
        whole.setContentsMargins(0, 0, 0, 0)

    @property
    def texts(self) -> list[str]:
        """What has been typed, less the brackets and commas of a list."""
        return [field.text().strip("()[],; ") for field in self.fields]

    def _share_out(self, text: str) -> None:
        """All the numbers may be typed into one field."""
        with contextlib.suppress(InputError):
            if len(numbers := typed_numbers(text, "", len(self.fields))) == len(self.fields) > 1:
                self.fill([in_full(number) for number in numbers])

    def _onward(self, field: _Number, enter: bool) -> None:
        self._typed = [*self._typed, field.text()] if field.isModified() else []
        field.setModified(False)
        if enter:
            if len(self._typed) == len(
                self.fields
            ):  # they are all of them, whichever field the typing began in
                self.fill(self._typed)
            self._typed = []
            self._share_out(field.text())
        place = self.fields.index(field) + 1
        others = [*self.fields[place:], *self.fields[: place - 1]]
        if waiting := [each for each in others if not enter or not each.text().strip()]:
            waiting[0].setFocus(Qt.FocusReason.TabFocusReason)
        elif enter:
            self._submit()

    @guarded
    def focusNextPrevChild(self, onward: bool) -> bool:
        """Tab from the last field, once all are filled, submits them too."""
        if onward and self.fields[-1].hasFocus() and all(self.texts) and self.fields[-1].isModified():
            self.fields[-1].setModified(False)
            self._submit()
            return True
        return super().focusNextPrevChild(onward)

    def fill(self, texts: Sequence[str] = (), role: str = "") -> None:
        """Put in these texts, or empty the fields."""
        for field, text in zip(self.fields, texts or [""] * len(self.fields), strict=True):
            field.setText(text)
            set_role(field, role)

    def mark(self, each_right: Sequence[bool] = ()) -> None:
        """Colour the fields by whether each is right, and select the first that is not, to be typed over."""
        for field, right in zip(self.fields, each_right, strict=False):
            set_role(field, "good" if right else "error")
        first = self.fields[each_right.index(False) if False in each_right else 0]
        self._typed = []
        first.setFocus()
        first.selectAll()


class ReplyCard(Surface):
    """The reply to the last answer. It keeps its room while it is empty, so that nothing jumps."""

    def __init__(self) -> None:
        super().__init__("reply")
        self.prose = Prose("Reply").reachable()
        column(self, 0, (12, 8, 12, 8)).addWidget(self.prose)
        self.setMinimumHeight(66)

    def show_reply(self, reply: Reply | None, theme: Theme) -> None:
        """Show a reply, or nothing."""
        set_role(self, reply.kind if reply else "")
        text = f"{reply.headline} {reply.sentence}" if reply else ""
        self.prose.say([Paragraph(text, 15, stressed=((reply.headline, "ink"),))] if reply else [], theme)
