"""Right, wrong, and what a score of exactly 0 means. Nothing else in the program decides these."""

from typing import Any

_PREDICTED_AT_ZERO = {"mistake": 0, "skip": 0, "positive": 1, "negative": -1}


def predicted(score_sign: Any, tie: str) -> Any:
    """The class for a score of this sign, or 0 for neither. It takes one sign or an array."""
    return score_sign + (score_sign == 0) * _PREDICTED_AT_ZERO[tie]


def is_right(margin_sign: Any, label: Any, tie: str) -> Any:
    """Whether a point is classified correctly, given the sign of its y·s. It takes arrays too."""
    if not _PREDICTED_AT_ZERO[tie]:
        return margin_sign > 0
    return (margin_sign > 0) | ((margin_sign == 0) & (label == _PREDICTED_AT_ZERO[tie]))


def spared_ties(tie: str) -> tuple[int, ...]:
    """The labels whose points the perceptron leaves alone when they lie on the line."""
    return tuple(label for label in (-1, 1) if tie == "skip" or is_right(0, label, tie))


def tie_predicting(label: int) -> str:
    """The tie rule under which a score of 0 predicts this class, or for 0 neither."""
    return next(tie for tie, prediction in _PREDICTED_AT_ZERO.items() if prediction == label)
