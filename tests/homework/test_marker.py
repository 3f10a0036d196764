"""The marker against a student who works problems by hand, with each misunderstanding in turn."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from perceptron_gui import Dataset, InputError, train
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.teaching.following import Verdict
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.homework.answers import check_table
from perceptron_gui.files.solution import write_solution
from tests.homework.student import BOOKS, Student

THREE = [[0, 1], [2, 0], [1, 1]], [-1, -1, 1]


def problem(seed, rules=("perceptron",)):
    """A run and a student who can work it, under settings drawn from the seed."""
    dice = random.Random(seed)
    X = dice.sample([[a, b] for a in range(-3, 4) for b in range(-3, 4)], dice.choice([3, 4, 5]))
    a, b = dice.choice([-2, -1, 1, 2]), dice.randint(-2, 2)
    y = [1 if a * x1 + b * x2 > 0.5 else -1 for x1, x2 in X]
    rule = dice.choice(rules)
    chosen = {
        "textbook": list(BOOKS)[seed % len(BOOKS)],
        "rule": rule,
        "eta": dice.choice([1, 0.5, 0.1, 3] if rule == "perceptron" else [0.05, 0.1]),
        "start": dice.choice([None, (1, -1, 0.5), (0, 1, 1)]),
        "order": dice.choice(["cyclic", "cyclic", "shuffle", "random", (2, 0, 1, 1)]),
        "bias": dice.random() > 0.15,
        "max_epochs": 6 if rule == "perceptron" else 2,
        "seed": seed,
    }
    chosen["batch"] = chosen["order"] in ("cyclic", "shuffle") and dice.random() < 0.2
    if rule == "perceptron":
        chosen["margin"], chosen["lift"] = dice.choice([0, 0, 0, 1]), dice.choice([None] * 4 + ["radius"])
        if dice.random() < 0.3:
            chosen["tie"] = dice.choice(["mistake", "positive", "negative", "skip"])
    run = train(Dataset(X, y), **chosen)
    # Of a run of two or three steps, one table may be right as updates and wrong as steps.
    return (
        (run, Student(X, y, **chosen))
        if run.updates and run.last_new_step > 3
        else problem(seed + 8000, rules)
    )


def mark(run, text):
    return finish(check_table(run, text))


def figures(marked):
    return marked.right, marked.right_following_through, marked.first_wrong_step, marked.cause


def misunderstandings(student, step):
    """Each cause, and a student who has it. One-off errors happen at that step."""
    yield "bias", student.but(bias=not student.bias)
    yield "sign", student.but(times=Fraction(-1))
    for rate in (1, student.eta * 2, student.eta / 2):
        yield "rate", student.but(eta=rate)
    if student.rule == "perceptron":
        for tie in ("mistake", "positive", "negative", "skip"):
            yield "tie", student.but(tie=tie, strict_margin=True)
        yield "decision", student.but(misjudges=step)
    yield "order", student.but(shift=1)
    yield "arithmetic", student.but(slips=step)


def explanations(student, right, step, after):
    """The causes that would lead from the right weights to these, at that step."""
    line, n = right[step - 1], len(student.X)
    epoch = right[step - n : step] if step % n == 0 else []
    rows = [each.row for each in epoch] if student.batch else [line.row]

    def ends_at(who, rows, misjudged=None):
        changes = []
        for row in rows:
            gain = who.gain(line.before, row)[1]
            changes.append(who.change(row, (0 if gain else who.y[row]) if row == misjudged else gain))
        ends = [sum(column) for column in zip(line.before, *changes, strict=True)]
        return all(abs(a - b) < 1e-9 for a, b in zip(ends, after, strict=True))

    found = {cause for cause, who in misunderstandings(student, step) if ends_at(who, rows)}
    found |= {"decision" for row in rows if ends_at(student, rows, row)}
    found |= {"order" for row in range(n) if not student.batch and ends_at(student, [row])}
    return found or {"arithmetic"}


def first_difference(one, other, key):
    return next(
        (k + 1 for k, pair in enumerate(zip(one, other, strict=True)) if key(pair[0]) != key(pair[1])), None
    )


@pytest.mark.parametrize("rules", [("perceptron",), ("adaline", "logistic")])
def test_the_first_wrong_step_is_found_and_its_cause_where_only_one_explains_it(rules):
    sure = Counter()
    for seed in range(64 if len(rules) == 1 else 24):
        run, student = problem(seed, rules)
        steps = run.last_new_step
        right = student.work(steps)
        for cause, who in misunderstandings(student, 1 + seed % steps):
            lines = who.work(steps)
            step = first_difference(lines, right, lambda line: line.after)
            if step is None:
                continue
            errors = [abs(a - b) for a, b in zip(lines[step - 1].after, right[step - 1].after, strict=True)]
            if student.rule != "perceptron" and max(errors) < 0.03:
                continue  # rounding could do as much
            marked = mark(run, student.weights_table(lines))
            assert marked.first_wrong_step == step, (seed, cause)
            if explanations(student, right, step, lines[step - 1].after) == {cause}:
                assert marked.cause == cause, (seed, step)
                sure[cause] += 1
    wanted = {"bias", "sign", "rate", "order", "arithmetic"} | ({"decision"} if len(rules) == 1 else set())
    assert wanted <= {cause for cause, count in sure.items() if count >= 5}


def test_a_full_table_tells_the_causes_apart():
    found = Counter()
    for seed in range(48):
        run, student = problem(seed)
        if student.batch:
            continue
        steps = run.last_new_step
        right = student.work(steps)
        for cause, who in misunderstandings(student, 1 + seed % steps):
            lines = who.work(steps)
            if (
                step := first_difference(lines, right, lambda line: (line.row, line.gain, line.after))
            ) is None:
                continue
            marked, line = mark(run, student.full_table(lines)), right[step - 1]
            assert marked.first_wrong_step == step, (seed, cause)
            tied = student.y[line.row] * line.score == student.margin
            if student.X[line.row] != [0, 0] and not (cause == "decision" and tied):
                assert marked.cause == cause, (seed, step)
                found[cause] += 1
    assert len(found) == 7
    assert min(found.values()) >= 10


def test_a_table_of_updates_shows_a_wrong_update_at_its_step():
    checked = 0
    for seed in range(48):
        run, student = problem(seed)
        right = student.work(run.last_new_step)
        for cause, who in [*misunderstandings(student, 0)][:5]:
            lines = who.work(len(right))
            step = first_difference(lines, right, lambda line: line.after)
            if (
                step
                and explanations(student, right, step, lines[step - 1].after) == {cause}
                and lines[step - 1].after != lines[step - 1].before
            ):
                marked = mark(run, student.weights_table(lines, updates_only=True))
                assert (marked.first_wrong_step, marked.cause) == (step, cause), seed
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("rules", [("perceptron",), ("adaline", "logistic")])
def test_a_right_table_is_never_faulted(tmp_path, rules):
    for seed in range(48):
        run, student = problem(seed, rules)
        steps = run.last_new_step
        lines = student.work(steps)
        tables = [student.weights_table(lines), student.weights_table(lines, True), student.full_table(lines)]
        tables += [student.bracket(lines[0].before) + "\n" + table for table in tables[:2]]
        tables.append(student.weights_table(student.work(steps + 3)))
        if student.rule != "perceptron":
            for places in (2, 3, 4):
                rounded = student.but(places=places).work(steps)
                tables += [student.weights_table(rounded), student.full_table(rounded)]
                tables.append(
                    "".join(
                        f"{' '.join(f'{float(w):.{places}f}' for w in student.written(line.after))}\n"
                        for line in lines
                    )
                )
        for name, only in (("a.csv", False), ("b.csv", True), ("a.md", False))[: 3 if seed < 16 else 0]:
            finish(write_solution(tmp_path / name, run, "", updates_only=only))
            tables.append(tmp_path / name)
        for table in filter(None, tables):
            assert figures(mark(run, table)) == (steps, steps, None, None), (seed, table)


def test_one_slip_costs_one_step():
    for seed in range(32):
        run, student = problem(seed, ("perceptron", "perceptron", "adaline", "logistic"))
        steps = run.last_new_step
        step = len(student.X) if student.batch else 1 + seed % steps
        who = student.but(slips=step, places=None if student.rule == "perceptron" else 3)
        for table in (student.weights_table, student.full_table):
            marked = mark(run, table(who.work(steps)))
            assert (marked.right_following_through, marked.errors) == (steps - 1, 1), seed
            assert step - 1 <= marked.right < steps


def test_a_table_that_stops_early_is_right_as_far_as_it_goes():
    run, student = train(Dataset(*THREE)), Student(*THREE)
    lines = student.work(63)
    assert figures(mark(run, student.weights_table(lines[:60]))) == (60, 60, 61, "stopped-early")
    due = next(step for step in range(31, 63) if lines[step - 1].gain)
    marked = mark(run, student.weights_table(lines[:30], updates_only=True))
    assert figures(marked) == (due - 1, due - 1, due, "stopped-early")


def test_the_rows_and_the_summary_say_what_happened():
    run, student = train(Dataset(*THREE), max_epochs=2), Student(*THREE)
    marked = mark(run, student.full_table(student.but(slips=3).work(6)))
    assert marked.headings == ("Step", "Point", "Weights before", "Score", "Update?", "Weights after")
    assert [row.verdict for row in marked.rows] == [Verdict.RIGHT] * 2 + [Verdict.WRONG] + [
        Verdict.FOLLOWS
    ] * 3
    row = marked.rows[2]
    assert (row.cells, row.wrong_column, row.weights) == (
        ("3", "c", "(−1, 0, −1)", "−2", "yes", "(0, 1, 7)"),
        5,
        (0, 1, 7),
    )
    assert marked.summary == (
        "The first wrong step is step 3.",
        "There is a slip in the update. The rule is w ← w + η·y·(1, x).",
        "Steps 4 to 6 follow correctly from the table's own numbers.",
        "Right: 2 of 6 steps, or 5 with follow-through credit.",
    )


def test_a_student_who_loses_their_place_is_faulted_once():
    run, student = train(Dataset(*THREE), max_epochs=2), Student(*THREE)
    marked = mark(run, student.full_table(student.but(order=(0, 1, 0, 1, 2, 0)).work(6)))
    assert (marked.first_wrong_step, marked.cause, marked.errors) == (3, "order", 1)


def test_a_wrong_change_in_a_batch_is_carried_into_the_sum():
    run = train(Dataset(*THREE), batch=True, max_epochs=1)
    table = "Change;Weights after\n(-1, 0, -1);\n(-1, -2, 5);\n(1, 1, 1);(-1, -1, 5)"
    assert figures(mark(run, table)) == (1, 2, 2, "arithmetic")


def test_only_the_float_rules_may_be_rounded():
    data = Dataset([[1.234, 0], [0, 1]], [1, -1])
    assert mark(train(data, max_epochs=1), "1 1.23 0\n0 1.23 -1").first_wrong_step == 1
    adaline = train(data, rule="adaline", eta=0.1, max_epochs=1)
    assert mark(adaline, "0.1 0.12 0\n-0.01 0.12 -0.11").first_wrong_step is None
    assert mark(adaline, "0.1 0.1 0\n0 0.1 -0.1").first_wrong_step == 1
    assert mark(train(data, rule="adaline", eta=0.001, max_epochs=1), "0 0 0\n0 0 0").right == 0


def test_a_spreadsheets_noise_makes_no_tie_a_mistake():
    student = Student(*THREE, eta=0.1)
    w, rows = [0.0] * 3, []
    for line in student.work(63):
        w = [a + float(b - c) for a, b, c in zip(w, line.after, line.before, strict=True)]
        rows.append("\t".join(map(repr, w)))
    assert "0.30000000000000004" in "".join(rows)
    assert mark(train(Dataset(*THREE), eta=0.1), "\n".join(rows)).first_wrong_step is None


@pytest.mark.parametrize("chosen", [{"order": "random-mistake"}, {"holdout": 0.3}, {"start": "random"}])
def test_the_apps_own_solution_is_right_after_an_edit_too(tmp_path, chosen):
    data = Dataset([[0, 1], [2, 0], [1, 1], [3, 3]], [-1, -1, 1, 1])
    run = train(data, max_epochs=4, **chosen)
    for each in (run, Run(run.experiment.edited(2, data.without([0])))):
        finish(write_solution(tmp_path / "a.csv", each, ""))
        assert mark(each, tmp_path / "a.csv").right == each.last_new_step


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"model": "kernel"}, "not the kernel model"),
        ({"model": "network"}, "not the network model"),
        ({"rule": "adaline", "max_epochs": 4000}, "at most 10,000 steps"),
    ],
)
def test_what_nobody_works_by_hand_is_refused(chosen, message):
    with pytest.raises(InputError, match=message):
        mark(
            Run(train(Dataset(*THREE), max_epochs=1).experiment.restarted(Dataset(*THREE), **chosen)), "1 2 3"
        )
