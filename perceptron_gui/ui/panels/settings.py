"""The settings that are not in plain view, as a form."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout

from perceptron_gui.core.numbers.formatting import in_full
from perceptron_gui.core.settings.settings import DEFAULTS, NOTATION_SETTINGS, SPECS, Settings
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button, CheckBox, Choice, Field
from perceptron_gui.ui.widgets.layout import label, row

_FIRST = ("start", "order", "model", "rule", "margin", "batch", "lift")
_LISTED = [*_FIRST, *(name for name in SPECS if name not in ("eta", *_FIRST, *NOTATION_SETTINGS))]


def change_setting(session: Session, name: str, value: Any, gesture: object = None) -> None:
    """Take a value as it was typed or chosen. Several rates at once are compared."""
    title, settings = session.notation.fill(SPECS[name].label), session.scene.experiment.settings
    if name == "eta" and isinstance(value, str) and re.search(r"\d[,;]?\s+[\d.]|[;]|[.,]\d*,|,\d*\.", value):
        edits.compare_rates(session, value)
    else:
        cleared = name == "eta" and not str(value or "").strip() and settings.default(name) is None
        clean: dict[str, Any] = {name: None if cleared else SPECS[name].clean(value, title)}
        edits.change_settings(session, f"Change {title[0].lower()}{title[1:]}", gesture, **clean)


class SettingsForm(Panel):
    """A control for each of some settings, made from its `Spec`. Only those that apply are shown."""

    def __init__(self, session: Session, names: Sequence[str]) -> None:
        super().__init__(session)
        self._names, self._fill = names, session.notation.fill
        self.form = QFormLayout(verticalSpacing=6, horizontalSpacing=14)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        self._shown: Settings | None = None
        for name in names:
            self._add(name)
        self.column.addWidget(self.error)
        self.column.addLayout(self.form)

    @property
    def settings(self) -> Settings:
        """Those of the open scene."""
        return self.session.scene.experiment.settings

    def _add(self, name: str) -> None:
        title, tip = self._fill(SPECS[name].label), self._fill(SPECS[name].help)
        get, put = partial(self._value, name), partial(self._try, name)
        if name == "start":
            zero = Button("Zero", "Start with every weight at 0", partial(put, None))
            self.form.addRow(
                title, row(zero, Button("Random", "Draw them at random; press again for others", self._draw))
            )
        elif isinstance(getattr(DEFAULTS, name), bool):
            self.form.addRow("", self.keep(CheckBox(title, tip, get, put)))
        elif SPECS[name].choices:
            self.form.addRow(title, self.keep(Choice(title, tip, partial(self._options, name), get, put)))
        else:
            field = Field(
                title, tip, lambda: in_full(get()), partial(change_setting, self.session, name), self.error
            )
            self.form.addRow(title, self.keep(field))

    def _value(self, name: str) -> Any:
        """The value in force, which for the tie rule is not always the one that was set."""
        return self.settings.tie_rule if name == "tie" else getattr(self.settings, name)

    def _options(self, name: str) -> dict[Any, str]:
        options = {choice: self._fill(title) for choice, title in SPECS[name].titles.items()}
        if name == "tie" and not self.settings.may_skip_ties:
            del options["skip"]
        return options | ({value: "As listed"} if isinstance(value := self._value(name), tuple) else {})

    def _try(self, name: str, value: Any) -> None:
        self.error.attempt(lambda: change_setting(self.session, name, value))

    def _draw(self) -> None:
        seed = (self.settings.seed + (self.settings.start == "random")) % 2**32
        self.error.attempt(
            lambda: edits.change_settings(self.session, "Random start", start="random", seed=seed)
        )

    def refresh(self, theme: Theme) -> None:
        """Show the settings that apply."""
        if self._shown != self.settings:
            self._shown = self.settings
            self.error.say("")
            for index, name in enumerate(self._names):
                self.form.setRowVisible(index, self.settings.uses(name))
            super().refresh(theme)


class SettingsPanel(SettingsForm):
    """The page that More settings opens."""

    def __init__(self, session: Session, close: Callable[[], object]) -> None:
        super().__init__(session, _LISTED)
        self.column.insertLayout(
            0, row(label("Settings", "heading"), None, Button("Done", "Back to the tabs", close))
        )
        self.column.addStretch()
