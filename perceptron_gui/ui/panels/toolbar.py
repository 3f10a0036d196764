"""The row of buttons along the top, and the counters with the verdict's badge."""

import textwrap

from PySide6.QtCore import Qt

from perceptron_gui.core.text.notation import Notation
from perceptron_gui.session.session import Session
from perceptron_gui.ui.panels.strips import Strip
from perceptron_gui.ui.plots.counters import Counters
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.scene.tools import TOOLS
from perceptron_gui.ui.theme import Theme, icon
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.controls import Surface, label, row, set_role


class Toolbar(Surface):
    """The buttons for examples, the two classes, the tools, undo, export and presenting."""

    def __init__(self, actions: Actions) -> None:
        super().__init__("toolbar")
        self._shown: object = None
        self._icons = {
            name: actions.button(name, text)
            for name, text in (("plus", " "), ("minus", " "), ("undo", ""), ("redo", ""))
        }
        plus, minus, undo, redo = self._icons.values()
        groups = [
            [actions.menu_button("Examples", "Ready-made points to try"), actions.button("lesson", "Lesson")],
            [plus, minus, *(actions.button(name, TOOLS[name].title) for name in TOOLS if name != "points")],
            [actions.menu_button("Snap", "How clicks are rounded"), actions.button("fit", "Fit")],
            [undo, redo],
        ]
        parts = [part for group in groups for part in (*group, label(" "))]
        export = actions.menu_button("Export", "Figures, animations, worked solutions and more")
        self.spare = [export]
        layout = row(*parts, None, export, actions.button("present", "Present"), spacing=4)
        layout.setContentsMargins(12, 3, 12, 7)
        self.setLayout(layout)

    def refresh(self, theme: Theme, notation: Notation) -> None:
        """Follow the theme with the icons, and the notation with the two classes."""
        if (theme, notation) != self._shown:
            self._shown = theme, notation
            self._icons["plus"].setText(notation.label(1))
            self._icons["minus"].setText(notation.label(-1))
            for name, button in self._icons.items():
                button.setIcon(icon(name, getattr(theme, name, theme.ink), theme.edge))


class CounterStrip(Strip):
    """The strip that holds the counters."""

    def __init__(self) -> None:
        self.counters = Counters()
        super().__init__(self.counters)
        self.row.setContentsMargins(0, 0, 10, 1)


class Badge:
    """The verdict in a few words. A click shows the evidence."""

    def __init__(self, session: Session, actions: Actions) -> None:
        self._session, self.button = session, actions.button("why", "")
        self.button.setObjectName("badge")
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)

    def refresh(self) -> None:
        """Show the verdict in its colour, or hide the badge if there is none on show."""
        told = wording.verdict(self._session)
        self.button.setVisible(told is not None)
        if told:
            self.button.setText(textwrap.fill(told.text, 30))
            set_role(self.button, str(told.role))
