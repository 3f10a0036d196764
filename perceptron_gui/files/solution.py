"""The worked solution of a run, and its worksheet, as Markdown, LaTeX or CSV."""

import contextlib
import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.formatting import AS_DATA, EVERY_DIGIT, MINUS, Precision
from perceptron_gui.core.teaching.problem import GIVEN_COLUMNS, Section, problem
from perceptron_gui.core.text.endings import ending
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.text.step_table import FIRST_HEADINGS, LAST_HEADING, step_cells, step_headings
from perceptron_gui.core.text.steps import model_text
from perceptron_gui.core.training.run import Run
from perceptron_gui.files import markup
from perceptron_gui.files.saving import replacing, write_pieces, write_text
from perceptron_gui.files.tables import spreadsheet_safe

MAX_ROWS = 10_000
_WORKSHEET = "Worksheet"


def key_path(worksheet: Path) -> Path:
    """Where a worksheet's key goes: NAME-key.ext."""
    return worksheet.with_stem(f"{worksheet.stem}-key")


def is_solution(path: Path) -> bool:
    """Whether a CSV file is a worked solution or a worksheet."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        first = file.readline(200).decode("utf-8", "replace").strip().split(",")
        return (*first[:3], first[-1]) == (*FIRST_HEADINGS, LAST_HEADING)
    return False


def _latex_columns(headings: Sequence[str]) -> str:
    if headings[-1] != LAST_HEADING:
        return r"|N|p{0.4\linewidth}|N|"
    return f"|N|N|N|P|N|V|S|{'N|' * (len(headings) - 9)}{'P' if headings[-2] == 'Change' else 'S'}|V|"


def _markdown(tables: Sequence[Section]) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(markup.markdown, cells))} |\n"

    for number, table in enumerate(tables):
        yield ("## " if number else "# ") + markup.markdown(table.title) + "\n\n"
        yield from (markup.markdown(sentence) + "\n\n" for sentence in table.text)
        if table.rows:
            yield line(table.headings) + "|---" * len(table.headings) + "|\n"
            yield from map(line, table.rows)
            yield "\n"


def _latex(tables: Sequence[Section]) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return (
            " & ".join(markup.latex_cell(cell) or r"\rule{0pt}{3.2ex}" for cell in cells)
            + r" \\ \hline"
            + "\n"
        )

    yield markup.LATEX_OPENING
    for table in tables:
        yield f"\\section*{{{markup.latex(table.title)}}}\n"
        yield from (markup.latex(sentence) + "\\par\n" for sentence in table.text)
        if table.rows:
            columns = _latex_columns(table.headings)
            yield f"\\begin{{longtable}}[l]{{{columns}}}\n\\hline\n{line(table.headings)}\\endhead\n"
            yield from map(line, table.rows)
            yield "\\end{longtable}\n"
    yield "\\end{document}\n"


def csv_line(cells: Iterable[str]) -> str:
    """One row, with no cell that a spreadsheet would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerow(spreadsheet_safe(cell.replace(MINUS, "-")) for cell in cells)
    return text.getvalue()


def _csv(tables: Sequence[Section]) -> Iterator[str]:
    """The steps come first. Below a worksheet's blanks stands the problem."""
    *stated, steps = tables
    yield from map(csv_line, [steps.headings, *steps.rows])
    for table in stated if steps.title == _WORKSHEET else ():
        sentences = ((sentence,) for sentence in table.text)
        yield from map(csv_line, [(), (table.title,), *sentences, table.headings, *table.rows])


_FORMATS: dict[str, tuple[Callable[[Sequence[Section]], Iterator[str]], Precision]] = {
    ".md": (_markdown, EVERY_DIGIT),
    ".tex": (_latex, EVERY_DIGIT),
    ".csv": (_csv, AS_DATA),
}


def _check_length(run: Run, until: int) -> None:
    """A worksheet that left out some points or visits could not be solved."""
    for segment, end in run.spans(until):
        order = segment.trainer.settings.order
        visits = 0 if order == "cyclic" else end - segment.step if isinstance(order, str) else len(order)
        if max(visits, len(segment.split.data)) > MAX_ROWS or segment.split.data.X.size > 20 * MAX_ROWS:
            raise InputError(
                f"A worksheet lists at most {MAX_ROWS:,} points, {20 * MAX_ROWS:,} values and {MAX_ROWS:,} "
                "steps of an order, and this run has more."
            )


def write_solution(
    path: Path, run: Run, title: str, *, updates_only: bool = False, worksheet: bool = False
) -> Job[None]:
    """A run that cycles is written as far as its first repeat. A worksheet's key goes to `key_path`."""
    lay_out, precision = _FORMATS[path.suffix.lower()]
    for _ in run.grow():
        if not run.ended and (run.updates_by(run.reached) if updates_only else run.reached) > MAX_ROWS:
            break
        yield None
    last = run.frame(run.last_new_step)
    count = last.updates if updates_only else last.step
    if count > MAX_ROWS:
        shorter = (
            "Lower the epoch limit" if updates_only else "Write the updates only, or lower the epoch limit"
        )
        raise InputError(
            f"A worked solution has at most {MAX_ROWS:,} rows, and this run needs more. {shorter}."
        )
    notation = notation_of(last.settings)
    text = model_text(last, notation.at(precision))
    headings, rows = step_headings(text), []
    for number in range(1, count + 1):
        if step := run.frame(run.step_of(number) if updates_only else number).last_step:
            rows.append(step_cells(step, text))
        yield number / count
    key = Section("Key" if worksheet else "Solution", [ending(last, text.notation) or ""], headings, rows)
    if not worksheet:
        yield from write_text(path, lay_out([*problem(run, last.step, title, 100), key]))
        return
    _check_length(run, last.step)
    stated = problem(run, last.step, title, MAX_ROWS)
    given = 0 if updates_only else GIVEN_COLUMNS  # finding the next mistake is part of the work
    blanks = [(*row[:given], *[""] * (len(row) - given)) for row in rows]
    task = f"Fill in one row for each {'update' if updates_only else 'step'}."
    with replacing(path) as file:  # the sheet appears only once its key has been written
        pieces = lay_out([*stated, Section(_WORKSHEET, [task], headings, blanks)])
        yield from write_pieces(file, (piece.encode("utf-8", "replace") for piece in pieces))
        yield from write_text(key_path(path), lay_out([*stated, key]))
