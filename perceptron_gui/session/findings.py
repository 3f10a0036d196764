"""What can be found out about the scene on screen. Each is None until it has been worked out."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from perceptron_gui.core import proofs, remedies
from perceptron_gui.core.frame import Frame
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.many import Batch, seeded
from perceptron_gui.core.readouts import Mean
from perceptron_gui.core.run import Run
from perceptron_gui.core.settings import Settings
from perceptron_gui.session.session import Session

T = TypeVar("T")


def verdict(session: Session) -> proofs.Verdict | None:
    """About the points that are trained on."""
    frame, previous = session.frame, session.slot("verdict").latest
    key = frame.leg.training.data, frame.scope
    return session.derive("verdict", key, lambda: remedies.judge(frame, previous))


def outlook(session: Session) -> remedies.Outlook | None:
    """For a run that has failed to converge. It gives the verdict away, so it waits for that to be shown."""
    frame = session.shown_frame
    if not remedies.has_outlook(frame) or not (session.shows("verdict") or frame.outcome == "stuck"):
        return None
    return session.derive("outlook", (frame.leg, frame.outcome), lambda: remedies.outlook(frame))


def _from_verdict(
    session: Session, name: str, job: Callable[[proofs.Verdict], Job[T]], *more: object
) -> T | None:
    found = verdict(session)
    return session.derive(name, (found, *more), lambda: job(found)) if found else None


def proof(session: Session) -> proofs.Proof | None:
    def write(found: proofs.Verdict) -> Job[proofs.Proof | None]:
        yield from ()
        return None if found.separable else proofs.proof(found)

    return _from_verdict(session, "proof", write)


def widest(session: Session) -> proofs.Widest | None:
    previous = session.slot("widest").latest
    return _from_verdict(session, "widest", lambda found: proofs.widest_line(found, previous))


def bound(session: Session) -> proofs.Bound | None:
    """For the stage on screen, from the weights that it began with."""
    previous, training = session.slot("bound").latest, session.frame.leg.training
    eta, start = training.settings.eta, training.after(0).weights.tolist()
    if training.settings.model != "linear":
        return proofs.Bound(
            None, None, None, "", "The theorem is about the plain perceptron, not this model."
        )
    if max(map(abs, start)) > 1e12:
        return proofs.Bound(None, None, None, "", "The weights carried over are too large for a bound.")
    return _from_verdict(
        session,
        "bound",
        lambda found: proofs.novikoff(found, eta=eta, start=start, previous=previous),
        eta,
        start,
    )


def fixes(session: Session) -> proofs.Fixes | None:
    return _from_verdict(session, "fixes", proofs.single_fixes)


def best_line(session: Session) -> proofs.BestLine | None:
    """Only for the plain perceptron, since a curve can do better than any line."""
    data, scope = session.frame.leg.training.data, session.frame.scope
    if session.frame.classifier.line is None:
        return None
    return session.derive(
        "best", (data, scope), lambda: proofs.best_line(data, fixed_bias=scope.fixed_bias, tie=scope.tie)
    )


def pocket(session: Session) -> Frame | None:
    run, step = session.run, session.shown_frame.step
    best = session.derive("pocket", (run, step), lambda: run.bests.best_step(step), cheap=True)
    return None if best is None else run.frame(best)


def averaged(session: Session) -> Mean | None:
    run, step = session.run, session.shown_frame.step
    if session.frame.settings.model != "linear":
        return None
    return session.derive("averaged", (run, step), lambda: run.means.at(step), cheap=True)


def endings(session: Session) -> list[Frame] | None:
    """The last frame of the run and of each pinned run."""
    runs = session.runs

    def finish_all() -> Job[list[Frame]]:
        for run in runs:
            yield from run.grow()
        return [run.last for run in runs]

    return session.derive("endings", runs, finish_all)


def along_run(
    session: Session, name: str, run: Run, job: Callable[[Run, int], Job[T]], until: int
) -> T | None:
    """Something about a run up to a step. An older answer about the same past stands in meanwhile."""

    def work() -> Job[tuple[Run, T]]:
        yield from run.grow(until)
        return run, (yield from job(run, min(until, run.reached)))

    session.derive(name, (run, until), work)
    latest: tuple[Run, T] | None = session.slot(name).latest
    return latest[1] if latest and latest[0].legs[0] is run.legs[0] else None


def horizon(session: Session, step: int) -> int:
    """A step beyond this one that moves only in rare jumps, so that plots of the run hold still."""
    n = 0 if session.frame.settings.order == "random-mistake" else len(session.data)
    far = max(32, 4 * n if n <= 1000 else n)
    while far <= step:
        far *= 2
    return far


def batch(session: Session, name: str, key: object, variants: Callable[[], Sequence[Settings]]) -> Batch:
    """Many runs on the points on screen, as far as they have got."""
    slot, data = session.slot(name), session.data

    def fill() -> Job[None]:
        slot.partial = Batch(data, variants())
        return slot.partial.run()

    session.derive(name, (data, key), fill)
    assert isinstance(slot.partial, Batch)
    return slot.partial


def many_runs(session: Session) -> Batch:
    first, count = seeded(session.frame.settings, 0), session.view.runs
    return batch(session, "many", (first, count), lambda: [first.changed(seed=seed) for seed in range(count)])
