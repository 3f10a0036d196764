"""Run the benchmarks and print a table: `python -m tests.benchmarks [NAME…]`."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program starts from compiled files


def figure(value, unit):
    if unit == "s" and value < 1:
        value, unit = 1000 * value, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


names = sys.argv[1:] or [
    file.stem.removeprefix("bench_") for file in sorted(Path(__file__).parent.glob("bench_*.py"))
]
with tempfile.TemporaryDirectory() as folder:
    os.environ["PERCEPTRON_GUI_DATA"] = folder
    for name in names:
        print(f"\n### {name.title()}\n")
        print("| What | Ours | Beside | Theirs | Ratio | Goal |\n|---|--:|---|--:|--:|---|")
        for row in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
            ratio = float(row.theirs / row.ours)
            goal = (
                ""
                if row.target is None
                else f"{row.target:.2g}".replace("1e+02", "100") + ", missed" * (ratio < row.target)
            )
            cells = (
                row.what,
                figure(row.ours, row.unit),
                row.peer,
                figure(row.theirs, row.unit),
                figure(ratio, "").strip(),
                goal,
            )
            print(f"| {' | '.join(cells)} |", flush=True)
