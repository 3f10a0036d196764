"""What a lecturer has yet to reveal."""

from collections.abc import Callable

from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.text.scene_text import TextPart, text_parts

ANSWERS = ("why", "probe", "verdict", "proof")


class Answers:
    """Which of `ANSWERS` are held back, whatever the view asks to show, and how much of the text is out."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self.concealed: frozenset[str] = frozenset()
        self.parts = 0
        """How many parts of the scene's text and answer have been revealed."""

    def conceal(self, answers: frozenset[str]) -> None:
        """Hold back these answers, and no others."""
        self.concealed = answers
        self._on_change()

    def show_parts(self, count: int) -> None:
        """Show this many parts of the text, and hold back the rest."""
        self.parts = count
        self._on_change()

    def revealed(self, scene: Scene) -> list[TextPart]:
        """The parts of the scene's text and answer that are out."""
        return text_parts(scene)[: self.parts]
