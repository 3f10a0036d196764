"""The settings: η, the start and the order in plain view, and the rest one click away."""

import re
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.models.catalogue import start_weights
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.numbers.formatting import ABOUT, Precision, bracket, in_full
from perceptron_gui.core.numbers.parsing import parse_number, parse_numbers
from perceptron_gui.core.settings.settings import DEFAULTS, NOTATION_SETTINGS, SPECS, Settings
from perceptron_gui.core.text.settings_text import describe
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button, CheckBox, Choice, Field, label, named, row, tool_button

_IN_PLAIN_VIEW = ("eta", "start", "order")
_TELLING = ("model", "rule", "margin", "batch", "lift")
_FOLDED = sorted(
    (name for name in SPECS if name not in (*_IN_PLAIN_VIEW, *NOTATION_SETTINGS)),
    key=lambda name: name not in _TELLING,
)
_MOST_START_FIELDS = 4
_IN_A_FIELD = Precision(whole=5, rounded=2)


class Setup(Panel):
    """A control for each setting, made from its `Spec`."""

    def __init__(self, session: Session, badge: QWidget, unfolded: bool = False) -> None:
        super().__init__(session)
        self._notation, self._fill = session.notation, session.notation.fill
        self._shown: object = None
        self._start: list[float] = []
        """In the textbook's order and sign."""
        self._form = QFormLayout(verticalSpacing=5, horizontalSpacing=10)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        self._rows: dict[str, list[int]] = {}
        self.more = tool_button(checkable=True)
        self.more.setProperty("role", "link")
        named(
            self.more,
            "More settings",
            self._fill("Rule, model, lift, ties, {bias_word}, limit, seed and hold-out"),
        )
        self.more.setChecked(unfolded)
        self.more.toggled.connect(lambda: session.notify())
        for name in _IN_PLAIN_VIEW:
            self._add(name)
        self._form.addRow(self.more)
        heading = label("Set-up", "heading")
        heading.setMinimumHeight(30)
        self.column.setContentsMargins(14, 6, 14, 2)
        self.column.addLayout(row(heading, None, badge))
        self.column.addLayout(self._form)
        self.column.addWidget(self.error)

    @property
    def settings(self) -> Settings:
        """Those of the open scene."""
        return self.session.scene.experiment.settings

    def _add(self, name: str) -> None:
        first, title, tip = self._form.rowCount(), self._fill(SPECS[name].label), self._fill(SPECS[name].help)
        get, put = partial(self._value, name), partial(self._try, name)
        if name == "start":
            self._add_start(title, tip)
        elif isinstance(getattr(DEFAULTS, name), bool):
            self._form.addRow("", self.keep(CheckBox(title, tip, get, put)))
        elif SPECS[name].choices:
            self._form.addRow(title, self.keep(Choice(title, tip, partial(self._options, name), get, put)))
        else:
            field = Field(title, tip, lambda: in_full(get()), partial(self._put, name), self.error)
            self._form.addRow(title, self.keep(field))
        self._rows[name] = list(range(first, self._form.rowCount()))

    def _value(self, name: str) -> Any:
        """The value in force, which for these two is not always the one that was set."""
        in_force = {"eta": self.session.frame.eta, "tie": self.settings.tie_rule}
        return in_force.get(name, getattr(self.settings, name))

    def _options(self, name: str) -> dict[Any, str]:
        options = {choice: self._fill(title) for choice, title in SPECS[name].titles.items()}
        if name == "tie" and not self.settings.may_skip_ties:
            del options["skip"]
        return options | ({value: "As listed"} if isinstance(value := self._value(name), tuple) else {})

    def _put(self, name: str, value: Any) -> None:
        title = self._fill(SPECS[name].label)
        if name == "eta" and re.search(r"\d[,;]?\s+[\d.]|[;]|[.,]\d*,|,\d*\.", value):
            edits.compare_rates(self.session, value)
        else:
            cleared = name == "eta" and not value.strip() and self.settings.default(name) is None
            clean = None if cleared else SPECS[name].clean(value, title)
            edits.change_settings(self.session, f"Change {title[0].lower()}{title[1:]}", **{name: clean})

    def _try(self, name: str, value: Any) -> None:
        self.error.attempt(lambda: self._put(name, value))

    def _add_start(self, title: str, tip: str) -> None:
        def get(index: int) -> str:
            if len(self._start) > _MOST_START_FIELDS:
                return ", ".join(map(in_full, self._start))
            return str(_IN_A_FIELD.number(as_decimal(self._start[index]))) if index < len(self._start) else ""

        def put(index: int, text: str) -> None:
            start = list(self._start)
            if len(start) <= _MOST_START_FIELDS:
                start[index] = parse_number(text.replace(ABOUT, ""), "A start weight")
            elif len(start := list(parse_numbers(text, "Each start weight"))) not in self._start_lengths():
                names = bracket(self._start_names(), 4)
                raise InputError(f"The start needs {len(self._start)} numbers, {names}, not {len(start)}.")
            self._put("start", self._notation.from_arranged(start))

        self._start_fields = [
            self.keep(Field(title, tip, partial(get, j), partial(put, j), self.error))
            for j in range(_MOST_START_FIELDS)
        ]
        zero = Button("Zero", "Start with every weight at 0", lambda: self._try("start", None))
        random = Button("Random", "Draw start weights at random; press again for others", self._draw)
        self._form.addRow(title, row(*self._start_fields, spacing=4))
        self._start_buttons = zero, random
        self._form.addRow("", row(zero, random, spacing=4))

    def _start_lengths(self) -> tuple[int, int]:
        """The weights of lifted features may be left out."""
        return len(self._start), self.session.data.dimension + 1

    def _start_names(self) -> list[str]:
        return self._notation.in_order(self._notation.weight_names(max(1, len(self._start))))

    def _draw(self) -> None:
        seed = (self.settings.seed + (self.settings.start == "random")) % 2**32
        self.error.attempt(
            lambda: edits.change_settings(self.session, "Random start", start="random", seed=seed)
        )

    def _refresh_start(self) -> None:
        settings, used = self.settings, self.settings.uses("start")
        start = start_weights(settings, self.session.data.dimension) if used else ()
        self._start = [float(value) for value in self._notation.arranged(start)] if used else []
        names, one_each = self._start_names(), len(self._start) <= _MOST_START_FIELDS
        for index, field in enumerate(self._start_fields):
            field.setVisible(index < (len(names) if one_each else 1))
            if used and index < len(names):
                tip = f"{names[index]} = {in_full(self._start[index])}" if one_each else bracket(names, 4)
                named(field, f"Start {names[index]}", f"Before the first step: {tip}")
        for part in (*self._start_fields, *self._start_buttons):  # they keep their place, so the tabs do too
            part.setEnabled(used)

    def refresh(self, theme: Theme) -> None:
        """Show the settings that apply. Those that are folded away are built only when first needed."""
        settings, unfolded = self.settings, self.more.isChecked()
        if self._shown == (
            shown := (settings, self.session.data.dimension, self.session.frame.eta, unfolded)
        ):
            return
        self._shown = shown
        self.error.say("")
        for name in _FOLDED if unfolded and _FOLDED[0] not in self._rows else ():
            self._add(name)
        for name, rows in self._rows.items():
            for index in rows:
                self._form.setRowVisible(index, name in _IN_PLAIN_VIEW or (unfolded and settings.uses(name)))
        self._refresh_start()
        unusual = [describe(settings, name, self._notation) for name in _FOLDED if name in settings.unusual()]
        hint = ", ".join(unusual) or self._fill("rule, ties, {bias_word}, model")
        hint = self.fontMetrics().elidedText(hint, Qt.TextElideMode.ElideRight, 230)
        self.more.setText("▾ Fewer" if unfolded else f"▸ More: {hint}")
        super().refresh(theme)
