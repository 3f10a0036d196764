"""What all the answers are made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from perceptron_gui.core.numbers.formatting import MINUS, bracket
from perceptron_gui.core.text.claims import point_noun
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.frame import Frame


@dataclass(frozen=True)
class Explanation:
    """A few sentences to go above a picture, and a formula to go below it."""

    words: str
    formula: str = ""
    stressed: tuple[str, ...] = ()
    """The parts of the words that the picture shows."""
    gist: str = ""
    """Where the words are long: their point, short enough to be read from the back of a hall."""


def symbols(frame: Frame, notation: Notation) -> dict[str, str]:
    """More names for templates: all the weights, a point as they see it, and the size of a step."""
    inputs = bracket(notation.in_order([MINUS * notation.has_threshold + "1", notation.book.inputs]))
    rate, learned = notation.book.rate, frame.settings.bias
    return {
        "W": notation.fill("{all_weights}" if learned else "{w}"),
        "X": inputs if learned else notation.book.inputs,
        "step": f"2{rate}" if frame.step_factor > 1 else rate,
        "step2": f"4{rate}²" if frame.step_factor > 1 else f"{rate}²",
        "ys": notation.fill("{sign}·{s}"),
        "point": point_noun(frame.scope),
        "lifted": notation.fill(" Here {x} includes the lifted features.") * bool(frame.scope.lift),
    }


def filler(frame: Frame, notation: Notation) -> Callable[..., str]:
    """`Notation.fill`, with those names too."""
    return partial(notation.fill, **symbols(frame, notation))
