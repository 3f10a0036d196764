"""The answers that a lecturer has yet to reveal."""

from collections.abc import Callable

ANSWERS = ("probe", "verdict", "proof")


class Answers:
    """Which of `ANSWERS` are held back, whatever the view asks to show."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self.concealed: frozenset[str] = frozenset()

    def conceal(self, answers: frozenset[str]) -> None:
        """Hold back these answers, and no others."""
        self.concealed = answers
        self._on_change()
