"""Where to look, so that the points are in view."""

import numpy as np

from perceptron_gui.core.document.view import View
from perceptron_gui.core.numbers.arrays import Box, Floats

_FEW = 10  # so few points get more room, for the lines and arrows among them
_NEAR = 2.5  # how many times as large the box may grow to take in the origin and the arrows


def _ends(places: Floats) -> tuple[Floats, Floats]:
    low, high = (np.array([end(column) for column in places.T]) for end in (np.min, np.max))
    return low, high


def _box(low: Floats, high: Floats, room: float | Floats) -> Box:
    room = np.maximum(room, max(1e-9 * float(np.abs([low, high]).max()), 1e-90))
    left, bottom, right, top = (float(f"{value:.14g}") for value in (*(low - room), *(high + room)))
    return left, bottom, right, top


def fitted_to(view: View, places: Floats, arrows: Floats | None = None) -> View:
    """The view with its camera on some places, and on the tips of arrows from the origin if they are near.

    Places that would lie in a thin stripe get a scale for each axis. A few need to be far thinner for that,
    since they may have been put nearly in a row on purpose.
    """
    if not len(places):
        return view.but(camera=View().camera, stretch=False)
    low, high = _ends(places)
    sizes, few = high - low, len(places) < _FEW
    if sizes.min() > 0 and sizes.max() > (100 if few else 4) * sizes.min():
        return view.but(camera=_box(low, high, (0.15 if few else 0.06) * sizes), stretch=True)
    room = float(sizes.max()) * (0.4 if few else 0.06) or 2.0
    low, high = low - room, high + room
    for extra in () if arrows is None else (np.vstack([arrows, (0, 0)]), np.zeros((1, 2))):
        wider = _ends(np.vstack([low, high, extra - room / 2, extra + room / 2]))
        if (wider[1] - wider[0]).max() <= (_NEAR if few else 1.3) * (high - low).max():
            return view.but(camera=_box(*wider, 0), stretch=False)
    return view.but(camera=_box(low, high, 0), stretch=False)


def widened_to(view: View, places: Floats) -> View:
    """The view with its camera moved out just far enough to take in some places."""
    corners = np.reshape(view.camera, (2, 2))
    low, high = _ends(np.vstack([corners, places]))
    room = 0.08 * (high - low)
    return (
        view.but(camera=_box(low - room * (low < corners[0]), high + room * (high > corners[1]), 0))
        if (low < corners[0]).any() or (high > corners[1]).any()
        else view
    )
