"""What can be chosen about an export."""

import re
from dataclasses import dataclass

from perceptron_gui.core.document.view import OMISSIBLE, Omitted, View
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.parsing import parse_number
from perceptron_gui.core.settings.checks import whole

MOST_FRAMES = 2_000
PARTS: dict[Omitted, str] = {
    "tint": "Tint",
    "line": "Boundary",
    "arrow": "Weight arrow",
    "rings": "Rings",
    "labels": "Labels",
    "counters": "Counters",
}
"""The parts of the picture that can be left out."""


@dataclass(frozen=True)
class Options:
    """The choices for one export. Each format reads only those that apply to it."""

    size: tuple[int, int] = (1280, 720)
    most_frames: int = 100
    plain: bool = False
    """The plot alone, with no title, counters or side view."""
    picture: str | None = None
    """One of `BESIDE`, to stand beside the plot in place of whichever picture the scene has open."""
    title: bool = True
    text: bool = False
    answer: bool = False
    """Which of the scene's words a figure carries."""
    without: tuple[Omitted, ...] | None = None
    """The parts of the picture to leave out, in place of those that the scene leaves out."""
    concealed: frozenset[str] = frozenset()
    """The answers that are still held back on screen, and so in a figure of it."""
    all_scenes: bool = False
    """For PDF: the whole lecture."""
    speed: float | None = None
    """For GIF: frames a second. By default, the run takes about a quarter of a minute."""
    frames: bool = False
    """For PNG: the whole run, in a folder of numbered pictures."""
    solution: bool = False
    """For CSV: the worked solution in place of the points."""
    updates_only: bool = False
    worksheet: bool = False

    def applied_to(self, view: View) -> View:
        """The view, less the parts that are to be left out."""
        return view if self.without is None else view.but(omitted=self.without)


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


def parse_speed(text: str) -> float | None:
    """A GIF's frames a second, from typed text; None if that is empty."""
    speed = parse_number(text, "The speed") if text.strip() else None
    if speed is not None and not 0.1 <= speed <= 50:
        raise InputError(f"The speed must be from 0.1 to 50 frames a second, not {text.strip()[:40]}.")
    return speed


def parse_without(text: str) -> tuple[Omitted, ...]:
    """The parts of the picture to leave out, from a list such as "tint,arrow", or "all"."""
    names = re.findall(r"[^\s,]+", text)
    for name in names:
        if name not in (*OMISSIBLE, "all"):
            known = ", ".join(OMISSIBLE)
            raise InputError(f"“{name[:40]}” is no part of the picture. Leave out {known} or all.")
    return tuple(name for name in OMISSIBLE if name in names or "all" in names)
