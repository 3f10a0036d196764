"""Why no line works and the ways out; or, when one does, the widest line and the bound."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.proofs import MAX_FIX_FEATURES, MAX_FIX_POINTS
from perceptron_gui.session import edits, findings
from perceptron_gui.session.session import Session
from perceptron_gui.ui import wording
from perceptron_gui.ui.controls import Button, column, label, row
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.prose import Paragraph, Prose
from perceptron_gui.ui.theme import Theme

# Name, tip, settings, and the side view that shows it best.
_LIFTS: list[tuple[str, str, dict[str, Any], str]] = [
    ("Add x₁·x₂", "Lift the points by the product of their features", {"lift": "product"}, "3d"),
    ("Squares", "Add the square of each feature", {"lift": "squares"}, "bars"),
    ("x₁² + x₂²", "Lift the points by their squared distance from the origin", {"lift": "radius"}, "3d"),
]
_MODELS: list[tuple[str, str, dict[str, Any], str]] = [
    ("Kernel perceptron", "Score a point by its likeness to past mistakes", {"model": "kernel"}, "neuron"),
    ("Network", "Two layers, trained by backpropagation", {"model": "network"}, "neuron"),
]


class ProofPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.prose, self.detail = Prose("Proof"), Prose("Inequalities")
        self._no, self._yes = QWidget(), QWidget()
        no, yes = (column(part, 5, (0, 4, 0, 0)) for part in (self._no, self._yes))
        no.addWidget(label("Ways out: lift the points, or change the model", "muted"))
        for ways in (_LIFTS, _MODELS):
            no.addLayout(
                row(
                    *(
                        Button(name, tip, partial(self._take, name, change, side))
                        for name, tip, change, side in ways
                    ),
                    spacing=4,
                )
            )
        no.addWidget(self.complaint)
        no.addWidget(self.toggle("inequalities", "The inequalities", "Show them adding up to 0 > 0"))
        no.addWidget(self.detail)
        for layout, names in (
            (no, ("proof", "hulls", "fixes", "loop")),
            (yes, ("widest", "hulls", "break+", "break-")),
        ):
            for name in names:
                layout.addWidget(self.toggle(name))
        for part in (self.prose, self._no, self._yes):
            self.column.addWidget(part)
        self.column.addWidget(
            self.toggle("verdict", "The verdict", "Say whether a line can separate the points")
        )
        self.column.addStretch()

    def _take(self, name: str, settings: dict[str, Any], side: str) -> None:
        session = self.session

        def take() -> None:
            experiment = session.scene.experiment.restarted(session.data, **({"model": "linear"} | settings))
            view = session.view.showing("proof", False).but(tab="views", side=side)
            edits.replace_scene(session, name, replace(session.scene.with_experiment(experiment), view=view))

        self.complaint.attempt(take)

    def refresh(self, theme: Theme) -> None:
        session = self.session
        told = wording.verdict(session)
        found = findings.verdict(session) if told else None
        if told and not found:
            return self.prose.say([Paragraph(told[0], 14, "muted")], theme)
        self._no.setVisible(bool(found and not found.separable))
        self._yes.setVisible(bool(found and found.separable))
        if not found:
            why = (
                "The verdict is hidden."
                if len(session.data)
                else "Place points of both classes to ask if a line can part them."
            )
            self.prose.say([Paragraph(why, 14, "muted")], theme)
        elif found.separable:
            self.prose.say(list(wording.guarantee(session)), theme)
        else:
            self.prose.say([*wording.proof(session), *self._fixes()], theme)
            self.detail.setVisible(session.shows("inequalities"))
            self.detail.say(
                list(wording.inequalities(session)) if session.shows("inequalities") else [], theme
            )
        return super().refresh(theme)

    def _fixes(self) -> Iterator[Paragraph]:
        if self.session.shows("fixes"):
            fixes = findings.fixes(self.session)
            if fixes and not fixes.removals:
                yield Paragraph("No single flip or removal is enough.", 13, "muted")
            elif not fixes and self.session.slot("fixes").ready:
                limit = f"{MAX_FIX_POINTS:,} points and {MAX_FIX_FEATURES} features"
                yield Paragraph(f"Single changes are tried for up to {limit}.", 13, "muted")
