"""A table that a student has pasted or saved, read as answers to a run and marked."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.exact import Vector, as_vector, sign
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.teaching.marking import Answer, Marked, grown_for_marking, mark_answers
from perceptron_gui.core.teaching.typed import bias_first, typed_number, typed_numbers
from perceptron_gui.core.teaching.working import Turn, Working
from perceptron_gui.core.text.notation import notation_of
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.homework.cells import read_rows
from perceptron_gui.files.homework.columns import Columns, Headings
from perceptron_gui.files.tables.cells import BOOLEANS
from perceptron_gui.files.tables.messages import quoted
from perceptron_gui.files.tables.splitting import Row

_HEADING_ROWS = 100  # a worksheet states its problem above its table
_DECISIONS = {word: bool(truth) for pair in [*BOOLEANS, ("0", "1")] for truth, word in enumerate(pair)}
_UNCHANGED = re.compile(r"(?i)-+|—|=|\"|〃|same|ditto|none|unchanged|no (change|update)")
_SAYS_UNCHANGED = re.compile(r"(?i)\b(same|ditto|unchanged|no (change|update))\W*$")
_REMARK = re.compile(r"(?i)\W*(final|answer|result|converged|solution)")
_BRACKET = re.compile(r"[(\[][^()\[\]\d]*+\d[^()\[\]]*+[)\]]")
_MARKDOWN_RULE = re.compile(r":?-{2,}:?")
_NUMBER = re.compile(r"(?<![\w.])(?:[-+] ?)?(?:\d+/\d+|(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?)(?!\w)")
_NAMED_BIAS = re.compile(r"(?i)\)[ ,;]*(?:b|bias|w0|θ0)[ ;]*[=:][ ;]*(\S+) *$")
_NAME = re.compile(r"\b[^\W\d]\w*+(\(\d+\))? ?[=:]")


def check_table(run: Run, source: Path | str) -> Job[Marked]:
    """Mark a file, or pasted text. One that cannot be read raises InputError, which names the row."""
    yield from grown_for_marking(run)
    rows = yield from read_rows(source)
    return (yield from mark_answers(run, (yield from _Reader(run).answers(rows))))


class _Reader:
    """Turns rows of cells into answers, with the bias first."""

    def __init__(self, run: Run) -> None:
        self._notation, self._headings = notation_of(run.experiment.settings), Headings(run)
        self._start, self._learns_bias = Turn(run, 1).before, run.experiment.settings.bias
        self._count, stages = len(self._start), run.experiment.stages
        data, self._dimension = stages[0].data, stages[0].data.dimension
        rows = range(len(data) if len(stages) == 1 else 0)  # after an edit, a name may be another row's
        self._strangers = 0  # rows at whole-number points that the problem lacks; others may be rounded
        self._named = {data.name(row): row for row in rows}
        points = [as_vector(data.X[row]) for row in rows]
        self._placed = (
            {point: row for row, point in enumerate(points)} if len(set(points)) == len(rows) else {}
        )

    def answers(self, rows: Sequence[Row]) -> Job[list[Answer]]:
        """The rows that hold some work."""
        columns, body = self._find_columns(rows)
        if not columns and len(body) == 1:
            body = self._unchained(body[0])
        bare = not columns and self._leaves_out_bias(body)
        answers: list[Answer] = []
        for row in body:
            if _REMARK.match("".join(row.cells)) or all(
                map(_MARKDOWN_RULE.fullmatch, filter(None, row.cells))
            ):
                continue
            try:
                answer = self._headed(row.cells, columns) if columns else self._unheaded(row.cells, bare)
            except InputError as error:
                raise InputError(f"Row {row.number} cannot be read. {error}") from None
            answers += [answer] if answer else []
            yield None
        if self._strangers > len(answers) / 2:
            raise InputError("Most of the table's points are not those of this problem. Is it another's?")
        if not answers and not columns:
            raise InputError(f"No weights were found. Each row needs {self._count} numbers: {self._names}.")
        return answers

    @property
    def _names(self) -> str:
        return ", ".join(self._notation.in_order(self._notation.weight_names(self._count)))

    def _find_columns(self, rows: Sequence[Row]) -> tuple[Columns | None, Sequence[Row]]:
        for place, row in enumerate(rows[:_HEADING_ROWS]):
            if not _NUMBER.search(" ".join(row.cells)) and (columns := self._headings.columns(row.cells)):
                return columns, [each for each in rows[place + 1 :] if each.cells != row.cells]
        ours, first = self._headings.worksheet, rows[0].cells if rows else []
        if len(first) == len(ours) and first[2] in self._named:  # a worksheet, pasted without its headings
            return self._headings.columns(ours), rows
        return None, rows

    def _weights(self, values: Vector, held: Decimal) -> Vector:
        """A bias that is not learned may be left out, and is then `held`."""
        if len(values) == self._count - 1 and not self._learns_bias:
            return held, *values
        if len(values) != self._count:
            raise InputError(
                f"It has {counted(len(values), 'weight')}, but needs {self._count}: {self._names}."
            )
        return bias_first(values, self._notation)

    # With headings

    def _headed(self, cells: list[str], columns: Columns) -> Answer | None:
        texts = {name: [cell for cell in cells[span] if cell] for name, span in columns.spans.items()}
        texts = {name: each for name, each in texts.items() if each}
        step, point, x = (" ".join(texts.pop(name, ())) for name in ("step", "row", "x"))
        apart = {
            j: (cells[at], negated) for j, (at, negated) in columns.weights.items() if any(cells[at : at + 1])
        }
        if not texts and not apart:
            return None
        working = Working(row=self._point(point, x), after=self._after(texts.pop("after", []), apart))
        for name, parts in texts.items():
            if not _UNCHANGED.fullmatch(parts[0]):
                working = replace(working, **{name: self._value(name, parts)})  # type: ignore[arg-type]
        return Answer(working, _step_number(step))

    def _point(self, name: str, x: str) -> int | None:
        placed = None
        with contextlib.suppress(InputError):
            if x and self._placed and len(point := typed_numbers(x, "x", self._dimension)) == self._dimension:
                placed = self._placed.get(point)
                self._strangers += placed is None and all(value == round(value) for value in point)
        return self._named.get(name.partition(" ")[0].casefold(), placed)

    def _after(self, parts: list[str], apart: dict[int, tuple[str, bool]]) -> Vector:
        """The new weights, from cells that hold several and columns that hold one. Empty if they stay."""
        if all(_UNCHANGED.fullmatch(text) for text in [*parts, *(text for text, _ in apart.values())]):
            return ()
        if not apart:
            return self._weights(_numbers(parts, self._count), self._start[0])
        values = {j: _number(text, "A weight") for j, (text, _) in apart.items()}
        values |= {j: values[j].copy_negate() for j, (_, negated) in apart.items() if negated}
        values |= dict(enumerate(_numbers(parts, self._count - 1), 1))
        if not self._learns_bias:
            values.setdefault(0, self._start[0])
        if values.keys() != set(range(self._count)):
            raise InputError(f"It needs {counted(self._count, 'weight')}: {self._names}.")
        return tuple(values[j] for j in range(self._count))

    def _value(self, name: str, parts: list[str]) -> object:
        if name in ("before", "change"):
            return self._weights(
                _numbers(parts, self._count), self._start[0] if name == "before" else Decimal(0)
            )
        if name == "updates":
            if (word := parts[0].casefold().rstrip(".!")) not in _DECISIONS:
                raise InputError(f"Whether it updates must be yes or no, not {quoted(parts[0])}.")
            return _DECISIONS[word]
        value = _number(parts[0], f"The {'error' if name == 'gain' else name}")
        return (sign(value) or -1) if name == "output" else value

    # Without

    def _unchained(self, row: Row) -> list[Row]:
        """A table on one line, such as (0, 0, 0) → (1, 0, 1), has a row for each bracket."""
        line = " ".join(row.cells)
        groups = _BRACKET.findall(line)
        chained = len(groups) > 1 and not re.search(r"\w", _BRACKET.sub("", line))
        return [Row(row.number, [group]) for group in groups] if chained else [row]

    def _leaves_out_bias(self, rows: Sequence[Row]) -> bool:
        """Whether rows such as "1, 0, 2" hold a step's number and two weights, where the bias is held."""
        firsts = [found[0] for row in rows if (found := _NUMBER.findall(" ; ".join(row.cells))[:1])]
        return (
            not self._learns_bias and len(firsts) > 1 and firsts == [str(k + 1) for k in range(len(firsts))]
        )

    def _in_order(self, line: str) -> str:
        """A bias that is named, as in "w = (1, 2), b = 3", goes to the end that the notation has it at."""
        if (
            self._notation.bias_first
            and (named := _NAMED_BIAS.search(line))
            and (opening := line.rfind("(")) >= 0
        ):
            return f"{line[:opening]}({named[1]}, {line[opening + 1 : named.start()]})"
        return line

    def _unheaded(self, cells: list[str], bare: bool) -> Answer | None:
        """The weights are the last bracket of the right length, or else the last numbers in the row."""
        line = _NAME.sub(" ", self._in_order(" ; ".join(cell for cell in cells if cell)))
        groups = [typed_numbers(group, "Each weight", self._count) for group in _BRACKET.findall(line)]
        inner = iter(groups)
        pieces = re.split(f"({_BRACKET.pattern})", line)
        numbers = [
            number
            for place, piece in enumerate(pieces)
            for number in (next(inner) if place % 2 else _loose_numbers(piece))
        ]
        opening = re.match(r"(?i)\W*(step|update)?[ ;]*(\d{1,6})(?!\d|[.,]\d)", pieces[0])
        if _SAYS_UNCHANGED.search(line.replace(" ; ", " ")):
            return Answer(Working(), int(opening[2]) if opening else None)
        fewest = self._count - (not self._learns_bias)
        if not numbers or (len(numbers) < fewest and re.search(r"[^\W\d]", line)):
            return None  # a title or a remark
        whole = [group for group in groups if len(group) == self._count]
        if whole or (groups and len(groups[-1]) > self._count):
            values = (whole or groups)[-1]
        elif groups and line.rstrip().endswith((")", "]")) and not self._learns_bias:
            values = groups[-1]
        else:
            values = tuple(numbers[bare:][-self._count :])
        step = int(opening[2]) if opening and len(numbers) > len(values) else None
        return Answer(Working(after=self._weights(values, self._start[0])), step)


def _step_number(text: str) -> int | None:
    if re.fullmatch(r"(?i)start|init\w*", text):
        return 0
    return int(found[1]) if (found := re.fullmatch(r"(\d{1,6})(\.0*)?", text)) else None


def _number(text: str, what: str) -> Decimal:
    """A cell's number, which may come after its working and an equals sign."""
    return typed_number(re.split("[=≈]", text)[-1] if text[0] != "=" else text, what)


def _numbers(parts: Sequence[str], count: int) -> Vector:
    """The numbers in some cells, such as "(1, 2, 3)", "w = (1, 2), b = 3" or a number each."""
    if len(parts) > 1:
        return sum((_numbers([part], 1) for part in parts), ())
    return typed_numbers(_NAME.sub(" ", "".join(parts)).rpartition("=")[2], "Each weight", count)


def _loose_numbers(text: str) -> Vector:
    """The numbers among words. Commas part them only where there are several with no space between."""
    text = re.sub(r"(?<![^\s,])[^\s,]++(,[^\s,]++){2,}", lambda run: run[0].replace(",", " "), text)
    return tuple(typed_number(number, "Each weight") for number in _NUMBER.findall(text))
