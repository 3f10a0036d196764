"""Which learning rates are stable, for rules whose gain grows with the error.

An update on one point is stable if η·curvature·‖(1, x)‖² < 2. For a batch, the largest eigenvalue of the
sum of all (1, x)(1, x)ᵀ takes the place of ‖(1, x)‖², and it is never smaller.
"""

import math

import numpy as np

from perceptron_gui.core.numbers.arrays import Floats

_WIDEST_FOR_EIGENVALUES = 64  # past this the trace, which is never smaller, stands in for the largest


def stability_limit(inputs: Floats, curvature: float, batch: bool) -> float:
    """Any rate below this is stable. `inputs` has a row for each point; its signs do not matter."""
    if not batch:
        size = np.einsum("ij,ij->i", inputs, inputs).max(initial=0)
    elif inputs.shape[1] <= _WIDEST_FOR_EIGENVALUES:
        size = np.linalg.eigvalsh(inputs.T @ inputs)[-1]
    else:
        size = np.einsum("ij,ij->", inputs, inputs)
    return 2 / (curvature * float(size)) if curvature * size > 1e-300 else math.inf


def default_rate(inputs: Floats, curvature: float) -> float:
    """Half the limit for a batch, rounded down to 1, 2 or 5 times a power of ten, and at most 1."""
    leading, _, power = f"{min(1, stability_limit(inputs, curvature, batch=True) / 2):.9e}".partition("e")
    return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(leading))}e{power}")
