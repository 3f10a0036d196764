"""A scene's text: the parts that it is revealed in, its formulas, and the symbols that it borrows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.frame import Frame

_BETWEEN_PARTS = re.compile(r"^[ \t]*---+[ \t]*$", re.MULTILINE)
_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")
# A lone dollar hugs its formula, or else stands clear of it at both ends. So "$5 or $6" is only prices.
FORMULA = r"\$\$[^$]+\$\$|\$(?:[^$\s](?:[^$\n]*[^$\s\\])?| [^$\n]+ )\$(?!\d)"
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


@dataclass(frozen=True)
class TextPart:
    """What one press of the clicker reveals."""

    source: str
    is_answer: bool = False


def text_parts(scene: Scene) -> list[TextPart]:
    """The parts of a scene's text, and then those of its answer. A line of --- ends a part."""
    return [
        TextPart(part.strip("\r\n"), is_answer)
        for text, is_answer in ((scene.text, False), (scene.answer, True))
        for part in _BETWEEN_PARTS.split(text.replace("\r\n", "\n"))
        if part.strip()
    ]


def question_length(scene: Scene) -> int:
    """How many parts come before the answer."""
    return sum(not part.is_answer for part in text_parts(scene))


def symbols_of(frame: Frame, notation: Notation) -> dict[str, str]:
    """What each {{name}} in a text stands for: a symbol, the score, the update, or the update's terms."""
    text = model_text(frame, notation)
    return notation.symbols | {
        "score": f"{notation.book.score} = {text.score_formula}",
        "update": ", ".join(text.update_clauses),
        "terms": notation.fill(
            "{x} is the point, {y} its label and {output} the output"
            if text.writes_error
            else "{x} is the point and {y} its label"
        ),
    }


def with_symbols(source: str, symbols: Mapping[str, str]) -> str:
    """A text with each {{name}} filled in: as it stands in a sentence, and as TeX in a formula.

    >>> with_symbols("The {{bias}} is ${{bias}}$, not {{this}}", {"bias": "θ₀"})
    'The θ₀ is ${θ_{0}}$, not {{this}}'
    """

    def in_formula(name: re.Match[str]) -> str:
        return f"{{{_as_tex(symbols[name[1]])}}}" if name[1] in symbols else name[0]

    source = re.sub(FORMULA, lambda formula: _PLACEHOLDER.sub(in_formula, formula[0]), source)
    return _PLACEHOLDER.sub(lambda name: symbols.get(name[1], name[0]), source)


def _as_tex(text: str) -> str:
    text = re.sub(r"[A-Za-z]{3,}", lambda word: rf"\mathrm{{{word[0]}}}", text.replace("_", r"\_"))
    text = re.sub(r", (\\mathrm\{\w+\}) ", r",\\quad \1\\quad ", text)  # a word between two clauses
    text = re.sub(r"[₀-₉]+", lambda digits: f"_{{{digits[0].translate(_SUBSCRIPTS)}}}", text)
    return text.replace("·", r"\cdot ").replace("−", "-")
