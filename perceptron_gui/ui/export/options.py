"""What can be chosen about an export."""

import re
from dataclasses import dataclass

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.settings.checks import whole

MOST_FRAMES = 2_000


@dataclass(frozen=True)
class Options:
    """The choices for one export. Each format reads only those that apply to it."""

    size: tuple[int, int] = (1280, 720)
    most_frames: int = 100
    plain: bool = False
    """The plot alone, with no title, counters or side view."""
    picture: str | None = None
    """One of `PICTURES` to draw beside the plot, in place of whichever the scene has open."""
    frames: bool = False
    """For PNG: the whole run, in a folder of numbered pictures."""
    solution: bool = False
    """For CSV: the worked solution in place of the points."""
    updates_only: bool = False
    worksheet: bool = False


def parse_size(text: str) -> tuple[int, int]:
    """A picture's width and height in pixels, from text such as 1280x720."""
    sides = re.split(r"\s*[x×X]\s*", text.strip())
    if len(sides) != 2:
        raise InputError(f"A size is a width and a height, such as 1280x720, not “{text[:40]}”.")
    width, height = (whole(100, 10_000)(side, "Each side of a picture") for side in sides)
    if not 0.5 <= width / height <= 4:
        raise InputError("A picture can be from half as wide as it is high to four times as wide.")
    return width, height


def parse_frames(text: str) -> int:
    """The most frames that an animation may have, from typed text."""
    return int(whole(3, MOST_FRAMES)(text, "The number of frames"))
