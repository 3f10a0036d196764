"""The description of one setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.checks import Check


@dataclass(frozen=True)
class Spec:
    """What a setting is called, and which values it takes. Its texts are templates for `Notation.fill`."""

    label: str
    help: str
    check: Check | None = None
    """For values other than the choices."""
    choices: Mapping[Any, Any] = field(default_factory=dict)
    """Each choice's title, or something that has a `title`."""
    needs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values that other settings must have for this one to matter."""
    none: str = ""
    """How a value of None is typed, if the setting takes one."""

    @property
    def titles(self) -> dict[Any, str]:
        """The title of each choice."""
        return {key: entry if isinstance(entry, str) else entry.title for key, entry in self.choices.items()}

    def clean(self, value: Any, name: str) -> Any:
        """The checked value. It may be text as a user typed it, and `name` is for the message."""
        if self.none and (value is None or (isinstance(value, str) and value in ("none", self.none))):
            return None
        if isinstance(value, str) and value in self.choices:
            return value
        if self.check is None or (self.choices and isinstance(value, str) and value[:1].isalpha()):
            words = ", ".join(choice or self.none for choice in self.choices)
            lists = ", or a list of numbers" if self.check else ""
            raise InputError(f"{name} must be one of {words}{lists}, not “{str(value)[:40]}”.")
        return self.check(value, name)
