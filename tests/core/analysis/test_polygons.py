import numpy as np
import pytest

from perceptron_gui.core.analysis.polygons import clip_polygon, hull

SQUARE = np.array([[0.0, 0], [2, 0], [2, 2], [0, 2]])


@pytest.mark.parametrize(
    ("line", "corners"),
    [
        ((1, -1, 0), [[0, 0], [1, 0], [1, 2], [0, 2]]),
        ((0, 1, -1), [[0, 0], [2, 0], [2, 2]]),
        ((0, 0, 0), SQUARE.tolist()),
        ((-1, 0, 0), []),
    ],
)
def test_clipping(line, corners):
    clipped = clip_polygon(SQUARE, line)
    assert clipped.tolist() == corners
    assert clip_polygon(clipped, (1, 0, 0)).shape == (len(corners), 2)


@pytest.mark.parametrize(
    ("points", "corners"),
    [
        ([], []),
        ([[1, 2]] * 500, [[1, 2]]),
        ([[1, 2], [1, 0], [1, 1]], [[1, 0], [1, 2]]),
        ([[k, 2 * k] for k in range(500)], [[0, 0], [499, 998]]),
        ([[1, 1], [1, 0], *SQUARE.tolist()], SQUARE.tolist()),
    ],
)
def test_degenerate_hulls(points, corners):
    assert hull(np.array(points)).tolist() == corners


@pytest.mark.parametrize("count", [5, 40, 300, 5000])
@pytest.mark.parametrize("span", [4, 30, 100_000])
def test_a_hull_turns_left_at_its_own_points_and_holds_them_all(count, span):
    points = np.random.RandomState(count).randint(0, span, (count, 2)).astype(float)
    corners = hull(points)
    assert set(map(tuple, corners)) <= set(map(tuple, points))
    for a, b, c in zip(corners, np.roll(corners, -1, axis=0), np.roll(corners, -2, axis=0), strict=True):
        normal = np.array([a[1] - b[1], b[0] - a[0]])
        assert (c - a) @ normal > 0
        assert ((points - a) @ normal).min() == 0


def test_a_curve_with_one_far_point():
    curve = [[k, k * k] for k in range(1000)]
    assert len(hull(np.array(curve) * 2.0**-600)) == 1000
    assert len(hull(np.array([*curve, [1000, -(10**6)]]))) == 3
