"""What the pane and the presenter say, as paragraphs. Sizes are for the pane."""

import functools
from collections.abc import Iterator
from functools import partial

import numpy as np

from perceptron_gui.core.analysis.best_line import MAX_BEST_LINE_POINTS
from perceptron_gui.core.analysis.effect import Effect
from perceptron_gui.core.analysis.novikoff import Bound
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, counted, show_share
from perceptron_gui.core.text import endings
from perceptron_gui.core.text.bound_text import most_updates, why_no_bound
from perceptron_gui.core.text.claims import boundary_noun, verdict_claim
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.proof_text import ProofText
from perceptron_gui.core.text.settings_text import shared_lines
from perceptron_gui.core.text.steps import model_text, probed, step_parts
from perceptron_gui.core.text.why.mistakes import pseudocode
from perceptron_gui.core.text.why.update import effect_text
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.session import analyses
from perceptron_gui.session.cursor import ALL_PARTS
from perceptron_gui.session.session import Session
from perceptron_gui.ui.theme import class_role
from perceptron_gui.ui.widgets.prose import Paragraph, with_every_digit

BIG = 18


def heading(text: str) -> Paragraph:
    """A small, muted paragraph that introduces those after it."""
    return Paragraph(text, 12, "muted", gap=12)


def _fitted(*lines: str) -> float:
    return BIG if max(map(len, lines)) <= 40 else 14


def arithmetic(session: Session) -> Iterator[Paragraph]:
    """The last step written out, as far as it has been revealed; or at the start, the rule."""
    frame, revealed, edited = session.frame, session.cursor.parts, session.data
    if frame.last_step and frame.last_step.data is not edited:
        yield Paragraph("The last step, from before the edit:", 12, "bad")
    write = partial(_step, frame, revealed) if frame.last_step else partial(_rule, frame)
    yield from with_every_digit(write, session.notation)


def _rule(frame: Frame, notation: Notation) -> Iterator[Paragraph]:
    text = model_text(frame, notation)
    score = f"{notation.book.score} = {text.score_formula}"
    about = f"target {text.target_symbol} = {text.target(-1)} or {text.target(1)}"
    about = about if text.has_own_targets else notation.fill("label {y}")
    yield heading(f"Each step takes a point {notation.book.inputs} with {about}, and works out")
    yield Paragraph(score, _fitted(score), gap=1, maths=True)
    output = notation.fill(", where the output {output} is not {y}") * (
        text.writes_error and text.frame.model.linear
    )
    yield heading(f"Then, {text.update_condition}{output}")
    yield from (
        Paragraph(clause, _fitted(clause), "weight", gap=1, maths=True) for clause in text.update_clauses
    )
    if text.shows_gain and frame.rule.loss_name:
        yield heading(f"The loss that this aims to lower is {frame.rule.loss_name}.")


def _step(frame: Frame, revealed: int, notation: Notation) -> Iterator[Paragraph]:
    parts = step_parts(frame, notation)
    size = _fitted(*(line for part in parts for line in part.lines))
    for part in parts[:revealed]:
        short = len(part.title) <= 9
        above, lines = (
            part.formula if short else f"{part.title}: {part.formula}".strip(": "),
            list(part.lines),
        )
        if part.result:
            lines[-1:] = (
                [f"{lines[-1]} {part.result}"] if part.result[0] in "=≈" else [lines[-1], part.result]
            )
        result = ((part.result.lstrip("=≈ "), "weight"),) if part.result else ()
        if above:
            yield Paragraph(above, 12, "muted", gap=7, maths=short, label=part.title if short else "Update")
        for number, line in enumerate(lines):
            first = not (above or number)
            stressed = result if number == len(lines) - 1 else ()
            yield Paragraph(
                line, size, gap=7 * first, maths=True, label=part.title * first, stressed=stressed
            )
    if revealed == ALL_PARTS:
        yield from _effect(frame, notation)


def _effect(frame: Frame, notation: Notation) -> Iterator[Paragraph]:
    if (effect := Effect.of(frame)) and (said := effect_text(effect, notation)).words:
        role = "good" if effect.is_right(effect.score_after) else "bad"
        yield Paragraph(
            said.words, 14, gap=7, label="Effect", stressed=tuple((each, role) for each in said.stressed)
        )


def algorithm(session: Session) -> Iterator[Paragraph]:
    """The five lines, if they are asked for, with the one that the step has got to lit."""
    if session.shows("algorithm"):
        frame, step, parts = session.frame, session.frame.last_step, session.cursor.parts
        lit = 0 if step is None else parts - (parts == ALL_PARTS and not step.gain)
        for number, line in enumerate(pseudocode(frame, session.notation)):
            yield Paragraph(f"{number + 1}   {line}", 13, gap=0, maths=True, lit=number == lit)
        yield Paragraph(
            f"One step costs {model_text(frame, session.notation).step_cost}: its time grows in proportion.",
            12,
            "muted",
            gap=2,
        )


def probe(session: Session) -> Iterator[Paragraph]:
    """The probe's score and class, unless they are being held back."""
    point, frame = session.view.probe, session.cursor.shown_frame

    def write(notation: Notation) -> Iterator[Paragraph]:
        assert point is not None
        found = probed(frame, notation, np.array(point))
        answer = f"so its class is {notation.label(found.label)}" if found.label else "so it is a tie"
        yield heading(f"Probe {notation.point(point)}")
        yield Paragraph(found.working, _fitted(found.working), gap=1, maths=True)
        yield Paragraph(answer, 15, class_role(found.label), True, gap=1)

    if session.shows_probe_class:
        yield from with_every_digit(write, session.notation)


def verdict(session: Session) -> Paragraph | None:
    """The verdict in a few words, if it is on show."""
    if not session.shows("verdict") or not len(session.data):
        return None
    found, scope = analyses.verdict(session), session.frame.scope
    if found is None:
        return Paragraph("Working it out…", 17, "muted", True)
    mark, role = ("✓", "good") if found.separable else ("✕", "bad" if scope.binds_model else "muted")
    return Paragraph(f"{mark} {verdict_claim(found.separable, scope, session.notation)}", 17, role, True)


_proof_text = functools.lru_cache(maxsize=2)(ProofText)


def proof(session: Session) -> Iterator[Paragraph]:
    """Why no line works, in a few sentences."""

    def write(notation: Notation) -> Iterator[Paragraph]:
        assert found
        text = _proof_text(found, notation)
        if text.betweenness:
            yield Paragraph(text.betweenness, 14)
        for sentence, label in text.sentences:
            yield Paragraph(sentence, 14, class_role(label), bool(label))

    if found := analyses.proof(session):
        yield from with_every_digit(write, session.notation)


def inequalities(session: Session) -> Iterator[Paragraph]:
    """The same proof as inequalities that add up to 0 > 0."""

    def write(notation: Notation) -> Iterator[Paragraph]:
        assert found
        text = _proof_text(found, notation, session.frame.tie)
        yield heading(text.premise)
        for each in text.inequalities[:24]:
            yield Paragraph(f"{each.name}:  {each.multiplier} × ({each.text})", 14, gap=2)
        if more := len(text.inequalities[24:]):
            yield Paragraph(f"and {more} more", 14, "muted", gap=2)
        yield Paragraph(text.total, 14, "bad", True)

    if found := analyses.proof(session):
        yield from with_every_digit(write, session.notation)


def widest_line(session: Session) -> Iterator[Paragraph]:
    """Its weights and its margin, if there is one."""
    widest, scope, notation = analyses.widest(session), session.frame.scope, session.notation

    def line(notation: Notation) -> Iterator[Paragraph]:
        assert widest
        margin = notation.measurement(widest.margin)
        yield Paragraph(f"{notation.weights(widest.weights)}, margin {margin}", 15, "good", gap=1)

    if widest:
        among = " between the training points" * scope.training_only
        yield heading(
            f"The widest {boundary_noun(scope, notation)}{among}{', in the lifted space' * bool(scope.lift)}"
        )
        yield from with_every_digit(line, notation)
        yield Paragraph("The margin is its distance from the nearest points.", 13, gap=1)


def guarantee(session: Session) -> Iterator[Paragraph]:
    """The widest line, and Novikoff's bound beside what the run really takes."""
    bound, notation = analyses.bound(session), session.notation
    yield from widest_line(session)
    yield heading("How long the rule can take to find one")
    if isinstance(bound, Bound):
        yield from _run_beside_bound(session, bound)
    else:
        yield Paragraph(why_no_bound(bound, notation) if bound else "Working it out…", gap=1)


def _run_beside_bound(session: Session, bound: Bound) -> Iterator[Paragraph]:
    frame, start = session.frame, session.frame.stage_start
    since = " since the last edit" if start.step else "" if frame.outcome == "converged" else " so far"
    most = (
        counted(int(bound.updates), "update")
        if bound.updates < 10**9
        else f"{most_updates(bound, session.notation)} updates"
    )
    yield Paragraph(
        f"At most {most}\nThis run: {frame.updates - start.updates:,}{since}", 15, bold=True, gap=1
    )
    end = (analyses.endings(session) or [frame])[0]
    if end.stage_key is frame.stage_key and end.outcome == "converged" and end.updates > frame.updates:
        yield Paragraph(f"It converges after {end.updates - start.updates:,}.", gap=1)


def ending(session: Session) -> Paragraph | None:
    """How the run ends, and what would help if it has not converged."""
    frame, notation = session.cursor.shown_frame, session.notation
    if (text := endings.ending(frame, notation)) is None:
        return None
    if outlook := analyses.outlook(session):
        text = f"{text} {endings.outlook_claim(outlook, frame, notation)}".strip()
    if session.cursor.step > frame.step and session.cursor.pinned:
        text = f"{text} That was at step {frame.step:,}; another run lasts longer."
    role = "good" if frame.outcome == "converged" else "bad"
    return Paragraph(
        text, 13, role, True, in_full=lambda: endings.ending(frame, notation.at(EVERY_DIGIT)) or ""
    )


def readouts(session: Session) -> Iterator[Paragraph]:
    """The accuracies to compare: last, pocket, averaged, best and held out. Or why one is missing."""
    frame = session.cursor.shown_frame
    shares = {"last": frame.accuracy}
    if session.shows("pocket") and (pocket := analyses.pocket(session)):
        shares["pocket"] = pocket.accuracy
    if session.shows("averaged") and (mean := analyses.averaged(session)):
        shares["averaged"] = mean.accuracy
    if session.shows("best") and len(frame.data) and (best := analyses.best_possible_line(session)):
        shares[f"best possible {boundary_noun(frame.scope, session.notation)}"] = (
            best.right / frame.trained_count
        )
    listed = ", ".join(f"{name} {show_share(share)}" for name, share in shares.items())
    if frame.held_accuracy is not None:
        yield Paragraph(
            f"Training accuracy: {listed}. Held out: {show_share(frame.held_accuracy)}", 15, bold=True
        )
    elif len(shares) > 1:
        yield Paragraph(f"Accuracy: {listed}", 15, bold=True)
    within = (
        frame.classifier.line and frame.data.dimension == 2 and frame.trained_count <= MAX_BEST_LINE_POINTS
    )
    if session.shows("best") and not within:
        limits = f"two features, no lift and at most {MAX_BEST_LINE_POINTS:,} points"
        yield Paragraph(f"The best line is found for a single neuron with {limits}.", 12, "muted")
    if session.shows("averaged") and not frame.model.linear:
        yield Paragraph("Only a single neuron has averaged weights.", 12, "muted")


def coincidences(session: Session) -> Iterator[Paragraph]:
    """Which of the runs share a line, and why."""
    frames = [run.frame(session.scene.step) for run in session.cursor.runs]
    if session.scene.step and (text := shared_lines(frames, session.notation)):
        yield Paragraph(text, 13)
