"""How much the program takes on. Past a limit it refuses at once and names the limit."""

from perceptron_gui.core.errors import InputError

MAX_POINTS = 1_000_000
MAX_FEATURES = 1_000
MAX_VALUES = 20_000_000
MAX_MAGNITUDE = 1e12
MAX_STEPS = 1_000_000_000
MAX_UPDATES = 20_000_000
MAX_KERNEL_POINTS = 2_000
MAX_FILE_BYTES = 500_000_000


def check_size(points: int, features: int, estimated: bool = False) -> None:
    """Refuse a table of this shape if it is past a limit. An `estimated` count is not quoted."""
    for count, limit, what in (
        (points, MAX_POINTS, "points"),
        (features, MAX_FEATURES, "features"),
        (points * features, MAX_VALUES, "values"),
    ):
        if count > limit:
            cause = "The table is too large:" if estimated else f"That makes {count:,} {what};"
            raise InputError(f"{cause} the limit is {limit:,} {what}.")
