"""What the answers have in common."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from perceptron_gui.core.numbers.arrays import Box, Floats
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.explanation import Explanation
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.axes import Axes, Axis
from perceptron_gui.ui.plots.picture import Picture
from perceptron_gui.ui.side_views.side_view import Exhibit
from perceptron_gui.ui.theme import Role
from perceptron_gui.ui.widgets.prose import Paragraph, with_every_digit

WAITING = "Working it out…"


def explained(
    session: Session,
    picture: Picture,
    write: Callable[[Notation], Explanation],
    roles: Sequence[Role] = ("weight",),
) -> Exhibit:
    """A picture between an explanation's words and its formula. `roles` colour the stressed parts."""

    def paragraphs(notation: Notation) -> Iterator[Paragraph]:
        found = write(notation)
        words = found.gist if session.presenting and found.gist else found.words
        size = 16 if session.presenting and len(words) < 200 else 14 if len(words) < 260 else 13
        yield Paragraph(words, size, stressed=tuple(zip(found.stressed, roles, strict=False)))
        yield Paragraph(found.formula, 17 if len(found.formula) < 42 else 14, maths=True, centred=True)

    words, formula = with_every_digit(paragraphs, session.notation)
    return Exhibit(picture, [formula] if formula.text else [], [words])


def only(words: str) -> Exhibit:
    """For when there is nothing to draw."""
    return Exhibit(Picture(), above=[Paragraph(words, 14, "muted")])


def meanwhile(session: Session, name: str, exhibit: Exhibit | None) -> Exhibit:
    """An exhibit; or, while the next is being worked out after an edit, the last one, so nothing flickers."""
    slot = session.cache.slot(f"exhibit {name}")
    if exhibit:
        slot.latest = session.editor.history, session.scene.title, exhibit
    last: Exhibit = (
        slot.latest[2]
        if slot.latest and slot.latest[:2] == (session.editor.history, session.scene.title)
        else only(WAITING)
    )
    return (
        last
        if exhibit
        else replace(
            last,
            above=[replace(each, role="muted", stressed=()) for each in last.above],
            below=[replace(each, role="muted") for each in last.below],
        )
    )


class WeightPlane:
    """The two weights that a run's picture plots: the first two features', or the bias and the only one."""

    def __init__(self, session: Session) -> None:
        count, notation = len(session.frame.weights), session.notation
        self.axes = [1, 2] if count > 2 else [0, 1]
        self._signs = np.array([float(notation.bias_value(1.0)) if axis == 0 else 1 for axis in self.axes])
        self.names = notation.weight_names(count)
        self.chart = Axes(Axis(self.names[self.axes[0]]), Axis(self.names[self.axes[1]]), chart=True)

    def drawn(self, weights: Floats) -> Floats:
        """Where some weights, or rows of them, lie in the picture."""
        return np.asarray(weights[..., self.axes] * self._signs)


def box_around(places: Floats, room: float = 0.15) -> Box:
    """A box round some places, with that share of its longer side to spare."""
    low, high = places.min(axis=0), places.max(axis=0)
    spare = (
        max(room * float((high - low).max()), 1e-6 * float(np.abs(places).max()), 1e-90)
        if places.any()
        else 1
    )
    left, bottom, right, top = np.concatenate([low - spare, high + spare]).tolist()
    return left, bottom, right, top
