"""Whether a line can separate the points, why not, and how well. Start reading at `verdict.py`."""

from perceptron_gui.core.proofs.best import MAX_BEST_LINE_POINTS, BestLine, best_line
from perceptron_gui.core.proofs.bound import Bound, novikoff
from perceptron_gui.core.proofs.explanation import Inequality, Proof, proof
from perceptron_gui.core.proofs.gallery import TruthTable, truth_tables
from perceptron_gui.core.proofs.hints import (
    MAX_FIX_FEATURES,
    MAX_FIX_POINTS,
    Fixes,
    breaking_region,
    single_fixes,
)
from perceptron_gui.core.proofs.polygons import clip_polygon, hull
from perceptron_gui.core.proofs.verdict import Verdict, decide, separability
from perceptron_gui.core.proofs.widest import Widest, widest_line

__all__ = [
    "MAX_BEST_LINE_POINTS",
    "MAX_FIX_FEATURES",
    "MAX_FIX_POINTS",
    "BestLine",
    "Bound",
    "Fixes",
    "Inequality",
    "Proof",
    "TruthTable",
    "Verdict",
    "Widest",
    "best_line",
    "breaking_region",
    "clip_polygon",
    "decide",
    "hull",
    "novikoff",
    "proof",
    "separability",
    "single_fixes",
    "truth_tables",
    "widest_line",
]
