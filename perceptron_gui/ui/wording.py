"""What the side panel and the presenter say, as paragraphs. Sizes are for the side panel."""

from collections.abc import Iterator

import numpy as np

from perceptron_gui.core import comparison, explain
from perceptron_gui.core.explain import (
    ON_SCREEN,
    boundary_noun,
    outlook_claim,
    probed,
    verdict_claim,
    working,
)
from perceptron_gui.core.notation import counted, show_label, show_rounded, show_share, show_vector
from perceptron_gui.core.proofs import MAX_BEST_LINE_POINTS
from perceptron_gui.session import findings
from perceptron_gui.session.session import Session
from perceptron_gui.ui.plots.prose import Paragraph
from perceptron_gui.ui.theme import class_role

BIG = 18


def heading(text: str) -> Paragraph:
    return Paragraph(text, 12, "muted", gap=12)


def arithmetic(session: Session) -> Iterator[Paragraph]:
    step = working(session.frame)
    if step is None:
        score, update = session.frame.classifier.rule(session.frame.settings)
        when, _, change = update.partition(", ")
        yield heading("Each step takes a point x with label y, and works out")
        yield Paragraph(score, BIG if len(score) <= 40 else 14, gap=1)
        yield heading(f"Then, {when}")
        yield Paragraph(change, BIG if len(change) <= 40 else 14, "weight", gap=1)
        return
    if (visit := session.frame.visit) and visit.data is not session.data:
        yield Paragraph("The last step, from before the edit:", 12, "bad")
    longest = max(len(line) for part in step.parts for line in part.lines)
    for number, part in enumerate(step.parts[: session.parts], 1):
        yield heading(f"{number}  {part.title}" + (f":  {part.formula}" if part.formula else ""))
        for line in part.lines:
            result = line.startswith("=")
            yield Paragraph(line, BIG if longest <= 40 else 14, "weight" if result else "ink", result, gap=1)


def probe(session: Session) -> Iterator[Paragraph]:
    if session.view.probe is not None and "probe" not in session.concealed:
        label, score = probed(session.shown_frame, np.array(session.view.probe))
        answer = f"so it is {show_label(label)}" if label else "so it is a tie"
        yield heading(f"Probe {show_vector(session.view.probe, 6)}")
        yield Paragraph(score, BIG if len(score) <= 40 else 14, gap=1)
        yield Paragraph(answer, BIG, class_role(label), True, gap=1)


def verdict(session: Session) -> tuple[str, str] | None:
    """The badge's text and its colour."""
    if not session.shows("verdict") or not len(session.data):
        return None
    found = findings.verdict(session)
    if found is None:
        return "Working it out…", "muted"
    scope = session.frame.scope
    if found.separable:
        return f"✓ {verdict_claim(True, scope)}", "good"
    return f"✕ {verdict_claim(False, scope)}", "bad" if scope.binds_model else "muted"


def proof(session: Session) -> Iterator[Paragraph]:
    if found := findings.proof(session):
        for sentence, label in found.sentences:
            yield Paragraph(sentence, 15, class_role(label), bool(label), gap=8)


def inequalities(session: Session) -> Iterator[Paragraph]:
    if found := findings.proof(session):
        tie_class = judged.tie_class if (judged := findings.verdict(session)) else 0
        unless = f", or ≥ 0 for a {show_label(tie_class)} point" if tie_class else ""
        yield heading(f"Each point asks for y·s > 0{unless}. Multiply and add:")
        for each in found.inequalities[:24]:
            yield Paragraph(f"{each.name}:  {each.multiplier} × ({each.text})", 14, gap=2)
        if more := len(found.inequalities[24:]):
            yield Paragraph(f"and {more} more", 14, "muted", gap=2)
        yield Paragraph(found.total, 14, "bad", True)


def guarantee(session: Session) -> Iterator[Paragraph]:
    """The widest line, and Novikoff's bound beside what the run really takes."""
    widest, bound = findings.widest(session), findings.bound(session)
    scope = session.frame.scope
    if widest:
        among = " between the training points" * scope.training_only
        yield heading(f"The widest {boundary_noun(scope)}{among}{', in the lifted space' * bool(scope.lift)}")
        yield Paragraph(
            f"{ON_SCREEN.vector(widest.weights)}, margin {show_rounded(widest.margin)}", 15, "good", gap=1
        )
    yield heading("Novikoff's bound on the updates")
    if bound is None or bound.radius is None or bound.gamma is None:
        yield Paragraph(bound.reason or "" if bound else "Working it out…", gap=1)
        return
    space = "lifted " * bool(scope.lift) + ("(1, x)" if session.frame.settings.bias else "x")
    space += " in training" * scope.training_only
    yield Paragraph(f"R = {show_rounded(bound.radius)}, the longest {space}", 14, gap=1)
    yield Paragraph(f"γ = {show_rounded(bound.gamma)}, the best margin of the {space}", 14, gap=1)
    yield Paragraph(bound.formula, 15 if len(bound.formula) < 50 else 13, gap=1)
    frame = session.frame
    if frame.leg.training.after(0).weights.any():
        yield Paragraph(
            "k counts updates from the start w₀, and u is the unit vector with margin γ.", 12, "muted", gap=1
        )
    since = " since the last edit" if frame.leg.step else "" if frame.outcome == "converged" else " so far"
    most = (
        f"At most {counted(int(bound.updates), 'update')}\n"
        if bound.updates is not None and bound.updates < 1e9
        else ""
    )
    yield Paragraph(f"{most}This run: {frame.updates - frame.leg.updates:,}{since}", 15, bold=True)
    if (
        (ends := findings.endings(session))
        and ends[0].leg is frame.leg
        and ends[0].outcome == "converged"
        and ends[0].updates > frame.updates
    ):
        yield Paragraph(f"It converges after {ends[0].updates - frame.leg.updates:,}.", gap=1)


def ending(session: Session) -> Paragraph | None:
    """How the run ends, and what would help if it has not converged."""
    frame = session.shown_frame
    if (text := explain.ending(frame)) is None:
        return None
    if outlook := findings.outlook(session):
        text = f"{text} {outlook_claim(outlook, frame)}".strip()
    return Paragraph(text, 14, "good" if frame.outcome == "converged" else "bad", True)


def readouts(session: Session) -> Iterator[Paragraph]:
    frame = session.shown_frame
    shares = {"last": frame.accuracy}
    if session.shows("pocket") and (pocket := findings.pocket(session)):
        shares["pocket"] = pocket.accuracy
    if session.shows("averaged") and (mean := findings.averaged(session)):
        shares["averaged"] = mean.accuracy
    if session.shows("best") and len(frame.data) and (best := findings.best_line(session)):
        shares[f"best possible {boundary_noun(frame.scope)}"] = best.right / frame.trained_count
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
        yield Paragraph(f"The best line is found for the plain perceptron with {limits}.", 12, "muted")
    if session.shows("averaged") and frame.settings.model != "linear":
        yield Paragraph("Only the plain perceptron has averaged weights.", 12, "muted")


def coincidences(session: Session) -> Iterator[Paragraph]:
    frames = [run.frame(session.scene.step) for run in session.runs]
    if session.scene.step and (text := comparison.coincidences(frames)):
        yield Paragraph(text, 13)
