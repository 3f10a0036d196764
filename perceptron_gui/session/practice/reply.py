"""What the app says to an answer."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Reply:
    """A headline and a sentence, about an answer that was right, wrong or shown on request."""

    kind: Literal["right", "wrong", "shown"]
    headline: str
    sentence: str = ""
    each_right: tuple[bool, ...] = ()
    """For several numbers: whether each is right."""
