"""The arithmetic of the current step, and the probe."""

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.formatting import counted, in_full
from perceptron_gui.core.numbers.parsing import parse_numbers
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.panel import Panel
from perceptron_gui.ui.plots.prose import Prose
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.theme import Theme
from perceptron_gui.ui.widgets.controls import Field, label, row


class StepPanel(Panel):
    """The Step tab: the last step written out, and a field for the probe."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.prose = Prose("Arithmetic")
        self.prose.steady = True
        tip = "Type a point to classify it without training on it. Clear the field to remove it."
        field = Field(
            "Probe",
            tip,
            lambda: ", ".join(map(in_full, session.view.probe or ())),
            self._probe,
            self.error,
        )
        field.setPlaceholderText("a new point, such as 5, 2")
        self.column.addWidget(self.prose)
        self.column.addStretch()
        self.column.addLayout(row(label("Probe"), self.keep(field), spacing=10))
        self.column.addWidget(self.error)

    def _probe(self, text: str) -> None:
        point, needed = parse_numbers(text, "Each coordinate"), self.session.data.dimension
        if point and len(point) != needed:
            raise InputError(f"The probe needs {counted(needed, 'number')}, not {len(point)}.")
        self.session.editor.look(self.session.view.but(probe=point or None))

    def refresh(self, theme: Theme) -> None:
        """Write out the step at the cursor, and the probe's score."""
        self.prose.say([*wording.arithmetic(self.session), *wording.probe(self.session)], theme)
        super().refresh(theme)
