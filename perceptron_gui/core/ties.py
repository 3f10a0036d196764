"""Right, wrong, and what a score of exactly 0 means. Nothing else in the program decides these.

`side` is the sign of y·s. Each function takes single numbers or whole arrays.
"""

from typing import Any

_PREDICTED_AT_ZERO = {"mistake": 0, "skip": 0, "positive": 1, "negative": -1}


def predicted(score_sign: Any, tie: str) -> Any:
    return score_sign + (score_sign == 0) * _PREDICTED_AT_ZERO[tie]


def is_right(side: Any, label: Any, tie: str) -> Any:
    if not _PREDICTED_AT_ZERO[tie]:
        return side > 0
    return (side > 0) | ((side == 0) & (label == _PREDICTED_AT_ZERO[tie]))


def calls_for_update(side: Any, label: Any, tie: str) -> Any:
    return side < 0 if tie == "skip" else is_right(side, label, tie) ^ True
