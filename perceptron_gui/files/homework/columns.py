"""Finding the parts of a step among a table's headings."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from perceptron_gui.core.teaching.marking import field_headings
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.step_table import FIRST_HEADINGS, step_headings
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.run import Run

_AFTER = ("weights", "weight", "new weights", "weights new", "updated weights", "w after", "new w", "w new")
_BIAS_NAMES = ("bias", "b", "w0", "θ0")


def _plain(heading: str) -> str:
    """Such as "w1" for W₁, w_1 or w 1, and "θ0" for theta0."""
    text = " ".join(unicodedata.normalize("NFKC", heading).casefold().replace("_", " ").split())
    return re.sub(r" (?=\d)", "", text.replace("theta", "θ").replace("−", "-")).strip("*:")


@dataclass
class Columns:
    """Where a table keeps each part of a step."""

    spans: dict[str, slice] = field(default_factory=dict)
    """By the name of a field of `Working`, or "step" or "x". A vector may run on under empty headings."""
    weights: dict[int, tuple[int, bool]] = field(default_factory=dict)
    """For weights with a column each, bias first: the column, and whether it holds the negative."""


class Headings:
    """The headings that a table of this run may have."""

    def __init__(self, run: Run) -> None:
        start, notation = run.frame(0), notation_of(run.experiment.settings)
        book, self._count = notation.book, len(start.weights)
        self._learns_bias = start.settings.bias
        self.worksheet = step_headings(model_text(start, notation))
        own = {_plain(title): name for name, title in field_headings(run).items() if title}
        self._fields = {
            **dict.fromkeys((*_AFTER, _plain(book.weights)), "after"),
            **dict.fromkeys(("old weights", "w before", "old w"), "before"),
            **dict.fromkeys(["mistake?"] * (not start.rule.margin), "updates"),
            _plain(book.score): "score",
            _plain(book.inputs): "x",
            "step": "step",
            **own,
        }
        unasked = {"updates"} if start.settings.active("batch") or start.rule.formula else set()
        unasked |= set() if book.output in self.worksheet else {"output"}
        self._fields = {title: name for title, name in self._fields.items() if name not in unasked}
        self._weights = {
            **{f"{letter}{j}": (j, False) for letter in ("w", "θ") for j in range(1, self._count)},
            **dict.fromkeys(_BIAS_NAMES, (0, False)),
            "threshold": (0, True),
            **{
                _plain(name): (j, j == 0 and notation.has_threshold)
                for j, name in enumerate(notation.weight_names(self._count))
            },
        }

    def columns(self, cells: Sequence[str]) -> Columns | None:
        """What a row of headings says, or None if it does not say where the new weights are."""
        if tuple(cells[:3:2]) == FIRST_HEADINGS[::2] and len(cells) == len(self.worksheet):
            # A spreadsheet may have garbled the symbols of our own headings.
            cells = [own if ours.isascii() else ours for own, ours in zip(cells, self.worksheet, strict=True)]
        found, titles = Columns(), [_plain(cell) for cell in cells]
        for place, title in enumerate(titles):
            bare = re.sub(r"^(new|updated) | (new|after)$|[′']$", "", title)
            if bare in self._weights:
                index, negated = self._weights[bare]
                found.weights[index] = place, negated
            elif name := self._fields.get(title) or self._fields.get(re.sub(r" ?\(.*\)$", "", title)):
                end = next((j for j in range(place + 1, len(titles)) if titles[j]), None)
                found.spans[name] = slice(
                    place, end if name in ("x", "before", "change", "after") else place + 1
                )
        if found.weights.keys() >= set(range(not self._learns_bias, self._count)):
            found.spans.pop("after", None)
            return found
        apart = found.weights.get(0) if found.weights.keys() == {0} else None  # columns such as w and b
        found.weights = {0: apart} if apart else {}
        return found if "after" in found.spans else None
