"""The worked solution of a run, and its worksheet, as Markdown, LaTeX or CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from perceptron_gui.core.classifier import Style
from perceptron_gui.core.comparison import describe
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.exact import as_vector
from perceptron_gui.core.explain import Working, ending, working
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.notation import MINUS, Number, bracket, in_full, show_label
from perceptron_gui.core.run import Run
from perceptron_gui.core.settings import SPECS
from perceptron_gui.files import markup
from perceptron_gui.files.saving import write_text
from perceptron_gui.files.tables import spreadsheet_safe

MAX_ROWS = 10_000
_HEADINGS = ("Step", "Epoch", "Point", "x", "y", "Weights before", "Score", "Update?", "Weights after")
_GIVEN = 5  # a worksheet fills in this many columns


@dataclass(frozen=True)
class Table:
    title: str
    text: Sequence[str]
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    new_page: bool = False


def _cells(step: Working) -> tuple[str, ...]:
    numbers = step.name, step.point, step.label, step.before, step.score
    return str(step.step), str(step.epoch), *numbers, "yes" if step.updated else "no", step.after


def _problem(run: Run, title: str, style: Style) -> Table:
    first, settings = run.at(0), run.experiment.settings
    data, start = first.data, first.classifier.exact or first.weights.tolist()
    named = [name for name in SPECS if name in ("eta", "order", "tie") or name in settings.unusual()]
    said = [describe(settings, name) for name in named if name != "start" and settings.uses(name)]
    text = [
        f"Settings: {'; '.join(said)}.",
        "The score is {}; {}.".format(*first.classifier.rule(settings)),
        f"The weights start at {style.vector(start)}, bias first.",
        *(f"The points are edited after step {leg.step}." for leg in run.legs[1:]),
    ]
    if data.classes != ("-1", "+1"):
        text.append(
            f"Class {show_label(1)} is {data.classes[1]}, and class {show_label(-1)} is {data.classes[0]}."
        )
    few = range(len(data)) if len(data) <= 100 else ()
    rows = [(data.name(row), style.vector(as_vector(data.X[row])), show_label(data.y[row])) for row in few]
    return Table(title or "A perceptron run", text, ("Point", bracket(data.symbols, style.most), "y"), rows)


def _markdown(tables: Sequence[Table]) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(markup.markdown, cells))} |\n"

    for number, table in enumerate(tables):
        yield ("## " if number else "# ") + markup.markdown(table.title) + "\n\n"
        yield from (markup.markdown(sentence) + "\n\n" for sentence in table.text)
        if table.rows:
            yield line(table.headings) + "|---" * len(table.headings) + "|\n"
            yield from map(line, table.rows)
            yield "\n"


def _latex(tables: Sequence[Table]) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return " & ".join(markup.latex(cell) or r"\rule{0pt}{3.2ex}" for cell in cells) + r" \\ \hline" + "\n"

    yield markup.LATEX_OPENING
    for table in tables:
        yield "\\clearpage\n" * table.new_page + f"\\section*{{{markup.latex(table.title)}}}\n"
        yield from (markup.latex(sentence) + "\\par\n" for sentence in table.text)
        if table.rows:
            columns = "|N|N|N|V|N|V|S|S|V|" if table.headings == _HEADINGS else r"|N|p{0.4\linewidth}|N|"
            yield f"\\begin{{longtable}}[l]{{{columns}}}\n\\hline\n{line(table.headings)}\\endhead\n"
            yield from map(line, table.rows)
            yield "\\end{longtable}\n"
    yield "\\end{document}\n"


def _csv(tables: Sequence[Table]) -> Iterator[str]:
    """Only the steps: a worksheet's key stands below it."""
    for number, table in enumerate(tables[1:]):
        for row in [*[(), (table.title,)] * bool(number), table.headings, *table.rows]:
            cells = [cell.replace(MINUS, "-") for cell in row]
            text = io.StringIO()
            csv.writer(text).writerow(
                c if re.fullmatch(r"[-+][\d.e+-]+", c) else spreadsheet_safe(c) for c in cells
            )
            yield text.getvalue()


def _every_digit(value: Number) -> str:
    return in_full(value if isinstance(value, Decimal) else float(value))


_FORMATS: dict[str, tuple[Callable[[Sequence[Table]], Iterator[str]], Style]] = {
    ".md": (_markdown, Style(most=20)),
    ".tex": (_latex, Style(most=20)),
    ".csv": (_csv, Style(_every_digit, _every_digit, None)),
}


def write_solution(
    path: Path, run: Run, title: str, *, updates_only: bool = False, worksheet: bool = False
) -> Job[None]:
    """A run that cycles is written as far as its first repeat."""
    lay_out, style = _FORMATS[path.suffix.lower()]
    for _ in run.grow():
        if not run.ended and (run.updates_by(run.reached) if updates_only else run.reached) > MAX_ROWS:
            break
        yield None
    last = run.frame(run.telling_end)
    count = last.updates if updates_only else last.step
    if count > MAX_ROWS:
        shorter = (
            "Lower the epoch limit" if updates_only else "Write the updates only, or lower the epoch limit"
        )
        raise InputError(
            f"A worked solution has at most {MAX_ROWS:,} rows, and this run needs more. {shorter}."
        )
    rows = []
    for number in range(1, count + 1):
        if step := working(run.frame(run.step_of(number) if updates_only else number), style):
            rows.append(_cells(step))
        yield number / count
    key = Table("Key" if worksheet else "Solution", [ending(last) or ""], _HEADINGS, rows, new_page=worksheet)
    tables = [_problem(run, title, style), key]
    if worksheet:
        # With updates only, finding the next mistake is part of the work.
        given = 0 if updates_only else _GIVEN
        blanks = [(*row[:given], *[""] * (len(row) - given)) for row in rows]
        task = f"Fill in one row for each {'update' if updates_only else 'step'}."
        tables.insert(1, Table("Worksheet", [task], _HEADINGS, blanks))
    yield from write_text(path, lay_out(tables))
