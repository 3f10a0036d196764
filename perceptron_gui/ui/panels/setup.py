"""The settings: η, the start and the order in plain view, and the rest one click away."""

import re
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from perceptron_gui.core.comparison import describe
from perceptron_gui.core.models.choice import start_weights
from perceptron_gui.core.models.plane import weight_names
from perceptron_gui.core.notation import in_full, parse_number, show
from perceptron_gui.core.settings import DEFAULTS, SPECS, Settings
from perceptron_gui.session import edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.controls import Button, Choice, Field, Tick, label, named, row, tool_button
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.theme import Theme

_IN_PLAIN_VIEW = ("eta", "start", "order")
_MOST_START_FIELDS = 4


def _telling_first(name: str) -> tuple[bool, int]:
    return name not in ("model", "lift"), list(SPECS).index(name)


class Setup(Panel):
    def __init__(self, session: Session, badge: QWidget) -> None:
        super().__init__(session)
        self._shown: object = None
        self._start: tuple[float, ...] = ()
        self._form = QFormLayout(verticalSpacing=5, horizontalSpacing=10)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        self._rows: dict[str, list[int]] = {}
        self.more = tool_button(checkable=True)
        self.more.setProperty("role", "link")
        named(self.more, "More settings", "Ties, bias, limit, seed, model, lift and hold-out")
        self.more.toggled.connect(self._unfold)
        for name in _IN_PLAIN_VIEW:
            self._add(name)
        self._form.addRow(self.more)
        heading = label("Set-up", "heading")
        heading.setMinimumHeight(30)
        self.column.setContentsMargins(14, 6, 14, 2)
        self.column.addLayout(row(heading, None, badge))
        self.column.addLayout(self._form)
        self.column.addWidget(self.complaint)

    @property
    def settings(self) -> Settings:
        return self.session.scene.experiment.settings

    def _unfold(self) -> None:
        for name in [name for name in SPECS if name not in self._rows]:
            self._add(name)
        self.session.announce()

    def _add(self, name: str) -> None:
        spec, first = SPECS[name], self._form.rowCount()
        if name == "start":
            self._add_start()
        elif isinstance(getattr(DEFAULTS, name), bool):
            self._form.addRow(
                "",
                self.keep(Tick(spec.label, spec.help, partial(self._value, name), partial(self._try, name))),
            )
        else:
            self._form.addRow(spec.label, self.keep(self._editor(name)))
        self._rows[name] = list(range(first, self._form.rowCount()))

    def _value(self, name: str) -> Any:
        return getattr(self.settings, name)

    def _editor(self, name: str) -> QWidget:
        spec = SPECS[name]
        if not spec.choices:
            return Field(
                spec.label,
                spec.help,
                lambda: in_full(self._value(name)),
                partial(self._put, name),
                self.complaint,
            )

        def options() -> dict[Any, str]:
            value = self._value(name)
            return {**spec.choices, **({value: "As listed"} if isinstance(value, tuple) else {})}

        return Choice(spec.label, spec.help, options, partial(self._value, name), partial(self._try, name))

    def _put(self, name: str, value: Any) -> None:
        if name == "eta" and re.search(r"\d[,;]?\s+[\d.]|[;]|[.,]\d*,|,\d*\.", value):
            edits.compare_rates(self.session, value)
        else:
            clean = SPECS[name].clean(value, SPECS[name].label)
            edits.change_settings(self.session, f"Change {SPECS[name].label.lower()}", **{name: clean})

    def _try(self, name: str, value: Any) -> None:
        self.complaint.attempt(lambda: self._put(name, value))

    def _add_start(self) -> None:
        spec = SPECS["start"]

        def get(index: int) -> str:
            if len(self._start) > _MOST_START_FIELDS:
                return ", ".join(map(in_full, self._start))
            return show(self._start[index]) if index < len(self._start) else ""

        def put(index: int, text: str) -> None:
            if len(self._start) > _MOST_START_FIELDS:
                return self._put("start", text)
            value = parse_number(text.replace("…", ""), "A start weight")
            return self._put("start", (*self._start[:index], value, *self._start[index + 1 :]))

        self._start_fields = [
            self.keep(
                Field(
                    f"Start {name}", f"{spec.help}: {name}", partial(get, j), partial(put, j), self.complaint
                )
            )
            for j, name in enumerate(weight_names(_MOST_START_FIELDS))
        ]
        zero = Button("Zero", "Start with every weight at 0", lambda: self._try("start", None))
        random = Button("Random", "Draw start weights between 0 and 1; press again for others", self._draw)
        self._form.addRow(spec.label, row(*self._start_fields, spacing=4))
        self._start_buttons = zero, random
        self._form.addRow("", row(zero, random, spacing=4))

    def _draw(self) -> None:
        seed = (self.settings.seed + (self.settings.start == "random")) % 2**32
        self.complaint.attempt(
            lambda: edits.change_settings(self.session, "Random start", start="random", seed=seed)
        )

    def refresh(self, theme: Theme) -> None:
        settings, unfolded = self.settings, self.more.isChecked()
        if self._shown == (shown := (settings, self.session.data.dimension, unfolded)):
            return
        self._shown = shown
        self.complaint.say("")
        self._start = start_weights(settings, self.session.data.dimension) if settings.uses("start") else ()
        for name, rows in self._rows.items():
            for index in rows:
                self._form.setRowVisible(index, name in _IN_PLAIN_VIEW or (unfolded and settings.uses(name)))
        count = len(self._start) if len(self._start) <= _MOST_START_FIELDS else 1
        for index, field in enumerate(self._start_fields):
            field.setVisible(index < max(1, count))
        for part in (*self._start_fields, *self._start_buttons):  # they keep their place, so the tabs do too
            part.setEnabled(settings.uses("start"))
        unusual = settings.unusual().keys() - set(_IN_PLAIN_VIEW)
        hint = (
            ", ".join(describe(settings, name) for name in sorted(unusual, key=_telling_first))
            or "ties, bias, limit, model"
        )
        hint = self.fontMetrics().elidedText(hint, Qt.TextElideMode.ElideRight, 230)
        self.more.setText("▾ Fewer" if unfolded else f"▸ More: {hint}")
        super().refresh(theme)
