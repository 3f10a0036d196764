"""Why no line works and the ways out; or, when one does, the widest line and the bound."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QWidget

from perceptron_gui.core.analysis.single_edits import MAX_FIX_FEATURES, MAX_FIX_POINTS
from perceptron_gui.core.models.catalogue import MODELS
from perceptron_gui.session import analyses, edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.prose import Paragraph, Prose
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Button, column, label, row


@dataclass(frozen=True)
class Way:
    """A way out for points that no line separates: a lift or a model, with its button's texts."""

    name: str
    tip: str
    model: str = "linear"
    lift: str | None = None
    side: str | None = None
    """The side view that shows it best."""


_WAYS = [
    Way("Add {x1}·{x2}", "Lift the points by the product of their features", lift="product", side="3d"),
    Way("Squares", "Add the square of each feature", lift="squares"),
    Way(
        "{x1}² + {x2}²", "Lift the points by their squared distance from the origin", lift="radius", side="3d"
    ),
    Way("Kernel", "A kernel perceptron scores a point by how near it is to past mistakes", "kernel"),
    Way("Network", "Two layers, trained by backpropagation", "network", side="neuron"),
    Way("Plain", "Back to a single neuron with no lift"),
]


class ProofPanel(Panel):
    """The Proof tab: the evidence for the verdict, the overlays that show it, and the ways out."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.prose, self.detail = Prose("Proof"), Prose("Inequalities")
        self._out, self._no, self._yes = QWidget(), QWidget(), QWidget()
        out, no, yes = (column(part, 5, (0, 4, 0, 0)) for part in (self._out, self._no, self._yes))
        self._ways = {
            way: Button(session.notation.fill(way.name), way.tip, partial(self._take, way)) for way in _WAYS
        }
        buttons = list(self._ways.values())
        for button in buttons:
            button.setCheckable(True)
        out.addWidget(label("Ways out: lift the points, or change the model", "muted"))
        out.addLayout(row(*buttons[:3], spacing=4))
        out.addLayout(row(*buttons[3:], spacing=4))
        out.addWidget(self.error)
        no.addWidget(self.toggle("inequalities", "The inequalities", "Show them adding up to 0 > 0"))
        no.addWidget(self.detail)
        for layout, names in (
            (no, ("proof", "hulls", "fixes", "loop")),
            (yes, ("widest", "hulls", "break+", "break-")),
        ):
            for name in names:
                layout.addWidget(self.toggle(name))
        for part in (self.prose, self._out, self._no, self._yes):
            self.column.addWidget(part)
        self.column.addWidget(
            self.toggle("verdict", "The verdict", "Say whether a line can separate the points")
        )
        self.column.addStretch()

    def _take(self, way: Way) -> None:
        session = self.session

        def take() -> None:
            experiment = session.scene.experiment.restarted(session.data, model=way.model, lift=way.lift)
            view = session.view.showing(
                "proof", MODELS[way.model].linear and not way.side and session.shows("proof")
            )
            view = view.but(tab="views", side=way.side) if way.side else view
            edits.replace_scene(
                session,
                session.notation.fill(way.name),
                replace(session.scene.with_experiment(experiment), view=view),
            )

        self.error.attempt(take)
        session.notify()

    def refresh(self, theme: Theme) -> None:
        """Show the proof, or the widest line and the bound, or else why there is no verdict."""
        session = self.session
        told = wording.verdict(session)
        found = analyses.verdict(session) if told else None
        if told and not found:
            return self.prose.say([Paragraph(told.text, 14, "muted")], theme)
        now = session.frame.settings.model, session.frame.settings.active("lift")
        for way, button in self._ways.items():
            button.setChecked((way.model, way.lift) == now)
        blamed = found.data.X[found.witness].tolist() if found and found.witness else []
        hopeless = len(blamed) == 2 and blamed[0] == blamed[1]
        self._out.setVisible(session.frame.classifier.line is None or (len(blamed) > 0 and not hopeless))
        self._no.setVisible(bool(found and not found.separable))
        self._yes.setVisible(bool(found and found.separable))
        if not found:
            why = (
                ("Next reveals the verdict." if session.answers.concealed else "The verdict is hidden.")
                if len(session.data)
                else "Place points of both classes to ask if a line can part them."
            )
            self.prose.say([Paragraph(why, 14, "muted")], theme)
        elif found.separable:
            self.prose.say(list(wording.guarantee(session)), theme)
        else:
            self.prose.say([*wording.proof(session), *self._remarks(hopeless)], theme)
            self.detail.setVisible(session.shows("inequalities"))
            self.detail.say(
                list(wording.inequalities(session)) if session.shows("inequalities") else [], theme
            )
        return super().refresh(theme)

    def _remarks(self, hopeless: bool) -> Iterator[Paragraph]:
        if hopeless:
            yield Paragraph(
                "No lift or other model can help: none can tell one place from itself.", 13, "muted"
            )
        elif not self.session.frame.model.linear:
            yield Paragraph("That holds for a straight line. This model's boundary can bend.", 13, "muted")
        if self.session.shows("fixes"):
            fixes = analyses.fixes(self.session)
            if fixes and not fixes.removals:
                yield Paragraph("No single flip or removal is enough.", 13, "muted")
            elif not fixes and self.session.cache.slot("fixes").ready:
                limit = f"{MAX_FIX_POINTS:,} points and {MAX_FIX_FEATURES} features"
                yield Paragraph(f"Single changes are tried for up to {limit}.", 13, "muted")
