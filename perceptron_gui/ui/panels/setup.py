"""The top of the pane: η and the start weights in plain view, and a chip for each unusual setting."""

import math
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.models.catalogue import start_weights
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.numbers.formatting import ABOUT, Precision, bracket, in_full
from perceptron_gui.core.numbers.parsing import parse_number, parse_numbers
from perceptron_gui.core.settings.settings import NOTATION_SETTINGS, SPECS, Settings
from perceptron_gui.core.text.settings_text import describe
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.panels.settings import change_setting
from perceptron_gui.ui.plots.grid import multiple
from perceptron_gui.ui.theme import Theme, plain_tip
from perceptron_gui.ui.widgets.controls import NumberField, Slider
from perceptron_gui.ui.widgets.layout import label, named, row, tool_button
from perceptron_gui.ui.widgets.pills import Chips

_MOST_START_FIELDS = 4
_IN_A_FIELD = Precision(whole=5, rounded=2)
_DIGITS = (1, 1.5, 2, 3, 4, 5, 7)  # the rates that the slider stops at, in each power of ten


def _rate_at(stop: int) -> float:
    power, index = divmod(stop, len(_DIGITS))
    return float(f"{_DIGITS[index]}e{power}")


def _stop_of(rate: float) -> int:
    guess = round(math.log10(rate) * len(_DIGITS))
    return min(range(guess - 2, guess + 3), key=lambda stop: abs(_rate_at(stop) - rate))


class Setup(Panel):
    """The rate with its slider, a field for each start weight, the chips, and More settings."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notation = notation = session.notation
        self._shown: object = None
        self._start: list[float] = []
        """In the textbook's order and sign."""
        name, tip = notation.fill(SPECS["eta"].label), notation.fill(SPECS["eta"].help)
        self.rate = rate = NumberField(
            name,
            lambda: in_full(session.frame.eta),
            partial(change_setting, session, "eta"),
            self._nudge_rate,
            self.error,
        )
        rate.setToolTip(f"{tip}. Type several, such as 1, 0.4, 0.1, to compare them")
        rate.setFixedWidth(68)
        slider = Slider(f"{name} slider", tip, self._rate_range, self._slide_rate)
        self.more = tool_button("More settings", checkable=True)
        self.more.setProperty("role", "outlined")
        named(
            self.more,
            "More settings",
            notation.fill("A random start, the order, rule, model, ties, {bias_word} and more"),
        )
        self._names = [label(role="symbol") for _ in range(_MOST_START_FIELDS)]
        self._fields = [
            self.keep(
                NumberField(
                    "Start",
                    partial(self._text, j),
                    partial(self._put, j),
                    partial(self._nudge, j),
                    self.error,
                )
            )
            for j in range(_MOST_START_FIELDS)
        ]
        titles = label(notation.fill("Rate {rate}"), "muted"), label("Start", "muted")
        for title in titles:
            title.setMinimumWidth(60)
        self._start_row = QWidget()
        pairs = [part for pair in zip(self._names, self._fields, strict=True) for part in pair]
        self._start_row.setLayout(layout := row(titles[1], *pairs, None))
        layout.setContentsMargins(0, 0, 0, 0)
        self.column.setContentsMargins(18, 8, 14, 0)
        self.column.addLayout(row(titles[0], self.keep(rate), self.keep(slider), self.more, spacing=6))
        for part in (self._start_row, self.keep(Chips(self._chips, self._remove)), self.error):
            self.column.addWidget(part)

    @property
    def settings(self) -> Settings:
        """Those of the open scene."""
        return self.session.scene.experiment.settings

    # The rate

    def _rate_range(self) -> tuple[int, int, int]:
        """From 0.001 to 10, or further if that is where the rate is."""
        stop, power = _stop_of(self.session.frame.eta), len(_DIGITS)
        return min(-3 * power, stop - power // 2), stop, max(power, stop)

    def _slide_rate(self, stop: int, gesture: object) -> None:
        self.error.attempt(lambda: change_setting(self.session, "eta", _rate_at(stop), gesture))

    def _nudge_rate(self, notches: int, gesture: object) -> None:
        change_setting(self.session, "eta", _rate_at(_stop_of(self.session.frame.eta) + notches), gesture)

    # The start

    @property
    def _one_each(self) -> bool:
        return len(self._start) <= _MOST_START_FIELDS

    def _start_names(self) -> list[str]:
        return self._notation.in_order(self._notation.weight_names(max(1, len(self._start))))

    def _text(self, index: int) -> str:
        if not self._one_each:
            return ", ".join(map(in_full, self._start))
        return str(_IN_A_FIELD.number(as_decimal(self._start[index]))) if index < len(self._start) else ""

    def _put(self, index: int, text: str) -> None:
        start, lengths = list(self._start), (len(self._start), self.session.data.dimension + 1)
        if index >= len(start):  # the points have changed under a field that was being typed in
            return
        if self._one_each:
            start[index] = parse_number(text.replace(ABOUT, ""), "A start weight")
        elif (
            len(start := list(parse_numbers(text, "Each start weight"))) not in lengths
        ):  # lifted ones may be left out
            names = bracket(self._start_names(), 4)
            raise InputError(f"The start needs {len(self._start)} numbers, {names}, not {len(start)}.")
        change_setting(self.session, "start", self._notation.from_arranged(start))

    def _nudge(self, index: int, notches: int, gesture: object) -> None:
        """By 0.1; or, among weights that are far smaller or larger than 1, by a power of ten that suits."""
        if self._one_each and index < len(self._start):
            start, largest = list(self._start), max(map(abs, self._start))
            step = (
                0.1
                if largest == 0 or 0.05 <= largest < 100
                else 10.0 ** (math.floor(math.log10(max(largest, 1e-290))) - 1)
            )
            start[index] = float(multiple(np.array(start[index] + notches * step), step))
            change_setting(self.session, "start", self._notation.from_arranged(start), gesture)

    def _refresh_start(self) -> None:
        used = self.settings.uses("start")
        start = start_weights(self.settings, self.session.data.dimension) if used else ()
        self._start = [float(value) for value in self._notation.arranged(start)] if used else []
        self._start_row.setVisible(used)
        names = self._start_names() if self._one_each else [bracket(self._start_names(), 3)]
        for index, (name, field) in enumerate(zip(self._names, self._fields, strict=True)):
            for part in (name, field):
                part.setVisible(index < len(names))
            if used and index < len(names):
                name.setText(" " * bool(index) + names[index])
                field.setMaximumWidth(68 if self._one_each else 10_000)
                value = f" = {in_full(self._start[index])}. Scroll, or press ↑ or ↓" if self._one_each else ""
                named(
                    field,
                    f"Start {names[index] if self._one_each else 'weights'}",
                    plain_tip(f"Before the first step: {names[index]}{value}"),
                )

    # The chips

    def _chips(self) -> dict[str, tuple[str, str]]:
        settings = self.settings
        unusual = [
            name
            for name in settings.unusual()
            if name != "start" or settings.start == "random" or any(self._start)
        ]
        chips = {
            name: (describe(settings, name, self._notation), "Click to go back to the default")
            for name in unusual
        }
        if "start" in chips and settings.start != "random":  # the fields have its numbers
            chips["start"] = "non-zero start", chips["start"][1]
        return chips | (
            {"live": ("live", "Click to stop retraining at every edit")} if self.session.view.live else {}
        )

    def _remove(self, name: str) -> None:
        session, settings = self.session, self.settings
        if name == "live":
            session.editor.look(session.view.but(live=False))
        elif name in NOTATION_SETTINGS:
            edits.choose_notation(
                session, "Reset the notation", settings.textbook if name == "notation" else None
            )
        else:
            self.error.attempt(lambda: change_setting(session, name, settings.default(name)))

    def refresh(self, theme: Theme) -> None:
        """Show the settings in force."""
        session = self.session
        if self._shown != (
            shown := (self.settings, session.data.dimension, session.frame.eta, session.view.live)
        ):
            self._shown = shown
            self.error.say("")
            self._refresh_start()
            super().refresh(theme)
