"""The ways out for points that no line separates: what each does, and whether it works on them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from perceptron_gui.core.analysis.ways_out import LEARN_BIAS, MAX_TRIAL_VALUES, WAYS_OUT, Trial, WayOut
from perceptron_gui.core.data.lifts import added_features
from perceptron_gui.core.text.claims import trial_claim
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button, ErrorLabel
from perceptron_gui.ui.widgets.layout import label
from perceptron_gui.ui.widgets.prose import Paragraph, Prose


class WaysOut(QWidget):
    """A button and two lines for each way out. The one that is taken stays down, and a click undoes it."""

    def __init__(self, session: Session, error: ErrorLabel) -> None:
        super().__init__()
        self._session, self._error, fill = session, error, session.notation.fill
        self._rows: dict[str, tuple[Button, Prose]] = {}
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(3)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.addWidget(label("Ways out", "heading"), 0, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        for number, way in enumerate(WAYS_OUT, 1):
            button = Button(
                fill(way.name), f"{way.does}. Click again to take it back", partial(self._switch, way)
            )
            button.setCheckable(True)
            self._rows[way.name] = button, Prose(f"About {fill(way.name)}")
            for place, part in enumerate(self._rows[way.name]):
                grid.addWidget(part, number, place)

    def _switch(self, way: WayOut) -> None:
        session, view = self._session, self._session.view
        if way.is_taken(session.frame):
            changes: Mapping[str, Any] = {"model": "linear", "lift": None}
        else:
            changes = (analyses.way_out(session, way) or Trial(way.changes)).changes
            added = len(added_features(way.changes.get("lift"), max(2, session.data.dimension)))
            if added and session.data.dimension + added == 3:
                view = view.but(tab="views", side="3d", turn=None)
            elif way.changes.get("model") == "network":
                view = view.but(tab="views", side="hidden")
        label = session.notation.fill(way.name)
        self._error.attempt(lambda: edits.change_settings(session, label, view=view, **changes))
        session.notify()

    def refresh(self, theme: Theme) -> None:
        """Try each way on the points. Learning the bias is offered only while it is held."""
        session = self._session
        for way in WAYS_OUT:
            (button, prose), taken = self._rows[way.name], way.is_taken(session.frame)
            offered = not (way is LEARN_BIAS and taken)
            tried = analyses.way_out(session, way) if offered else None
            for part in (button, prose):
                part.setVisible(offered and not (tried and tried.first is None))
            button.setChecked(taken)
            result = Paragraph(
                "Too many points to try it on" if session.data.X.size > MAX_TRIAL_VALUES else "Trying it…",
                12,
                "muted",
                gap=0,
            )
            if tried:
                mark, role = ("✓", "good") if tried.works else ("✕", "bad")
                result = Paragraph(f"{mark} {trial_claim(tried, session.notation)}", 12, role, gap=0)
            prose.say([Paragraph(way.does, 12), result], theme)
