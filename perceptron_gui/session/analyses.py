"""What can be found out about the scene on screen. Each is None until it has been worked out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from perceptron_gui.core.analysis import curves, remedies
from perceptron_gui.core.analysis.averaged import Averaged, Mean
from perceptron_gui.core.analysis.best_line import BestLine, best_line
from perceptron_gui.core.analysis.curves import Path
from perceptron_gui.core.analysis.dual import DualSum, UpdateCounts, dual_sum
from perceptron_gui.core.analysis.loss import LossSurface, least_squares, loss_surface
from perceptron_gui.core.analysis.many_runs import RunSet, seeded
from perceptron_gui.core.analysis.max_margin import MaxMargin, max_margin_line
from perceptron_gui.core.analysis.novikoff import (
    Bound,
    Ceiling,
    Obstacle,
    length_ceiling,
    novikoff,
    obstacle_in,
)
from perceptron_gui.core.analysis.pocket import Pocket
from perceptron_gui.core.analysis.separability.proof import Proof
from perceptron_gui.core.analysis.separability.verdict import Verdict
from perceptron_gui.core.analysis.single_edits import Fixes, single_fixes
from perceptron_gui.core.analysis.ways_out import MAX_TRIAL_VALUES, Trial, WayOut, trial
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.numbers.arrays import Box, Floats, Ints
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.session.session import Session

_PATH_STEPS = 10_000  # a path is worked out at least this far ahead


def verdict(session: Session) -> Verdict | None:
    """About the points that are trained on."""
    frame, previous = session.frame, session.cache.slot("verdict").latest
    key = frame.training_data, frame.scope
    return session.cache.derive("verdict", key, lambda: remedies.judge(frame, previous))


def outlook(session: Session) -> remedies.Outlook | None:
    """For a run that has failed to converge. It gives the verdict away, so it waits for that to be shown."""
    frame = session.cursor.shown_frame
    if not remedies.has_outlook(frame) or not (session.shows("verdict") or frame.outcome == "stuck"):
        return None
    return session.cache.derive("outlook", (frame.stage_key, frame.outcome), lambda: remedies.outlook(frame))


def _from_verdict[T](
    session: Session, name: str, job: Callable[[Verdict], Job[T]], *more: object
) -> T | None:
    found = verdict(session)
    return session.cache.derive(name, (found, *more), lambda: job(found)) if found else None


def proof(session: Session) -> Proof | None:
    """Why no line works; None too if one does."""

    def write(found: Verdict) -> Job[Proof | None]:
        yield from ()
        return None if found.separable else Proof(found)

    return _from_verdict(session, "proof", write)


def widest(session: Session) -> MaxMargin | None:
    """The separating line with the largest margin; None too if there is no such line."""
    previous = session.cache.slot("widest").latest
    return _from_verdict(session, "widest", lambda found: max_margin_line(found, previous))


def _stage_terms(frame: Frame) -> dict[str, Any]:
    return {
        "eta": frame.eta * frame.step_factor,
        "start": frame.stage_start.weights.tolist(),
        "margin": float(frame.rule.margin),
    }


def bound(session: Session, given: bool = False) -> Bound | Obstacle | None:
    """Novikoff's bound for the stage on screen, from the weights that it began with.

    Or, with the start weights `given` as u, that for a run from zero.
    """
    previous, frame, terms = session.cache.slot("bound").latest, session.frame, _stage_terms(session.frame)
    if given:
        terms |= {"start": None, "given": session.cursor.run.frame(0).weights.tolist()}
    previous = previous if isinstance(previous, Bound) else None
    return obstacle_in(frame) or _from_verdict(
        session, "bound", partial(novikoff, **terms, previous=previous), terms
    )


def ceiling(session: Session) -> Ceiling | None:
    """How long the weights can grow in the stage on screen, for points that have no bound."""
    terms = _stage_terms(session.frame)
    return _from_verdict(session, "ceiling", partial(length_ceiling, **terms), terms)


def whole_path(session: Session, run: Run, name: str = "path") -> Path | None:
    """A run's weights from its start to its end; of a long one, at least as far as the cursor."""
    until = (
        horizon(session, session.frame.step) if session.frame.step > _PATH_STEPS or session.frame.cycle else 0
    )
    return session.cache.derive(name, (run, until), lambda: curves.whole_path(run, until))


def path_so_far(session: Session, run: Run, name: str = "path so far") -> Path | None:
    """A run's weights up to a little beyond the cursor, and so in more detail than its whole path."""
    return along_run(session, name, run, curves.weight_path, horizon(session, session.frame.step))


def variant(session: Session, name: str, experiment: Experiment) -> Run:
    """The run of another experiment, which is kept for as long as it is asked for by this name."""
    slot = session.cache.slot(name)
    if slot.latest is None or slot.latest.experiment != experiment:
        slot.latest = Run(experiment)
    run: Run = slot.latest
    return run


def update_counts(session: Session) -> Ints | None:
    """How many updates each of the points on screen has taken part in so far."""
    run, frame = session.cursor.run, session.cursor.shown_frame
    return session.cache.derive(
        "counts",
        (run, frame.stage_key, frame.updates),
        lambda: run.analysis(UpdateCounts).by(frame.step),
        cheap=True,
    )


def dual(session: Session) -> DualSum | None:
    """The weights on screen, made again from those counts."""
    run, frame = session.cursor.run, session.cursor.shown_frame
    return session.cache.derive(
        "dual", (frame.stage_key, frame.updates), lambda: dual_sum(run, frame), cheap=True
    )


def least_squares_weights(session: Session) -> Floats | None:
    """For the rule that aims at them."""
    frame = session.cursor.shown_frame
    return session.cache.derive("least squares", frame.stage_key, lambda: least_squares(frame), cheap=True)


def surface(session: Session, held: Floats, axes: list[int], box: Box, free: list[int]) -> LossSurface | None:
    """The loss over a box of two weights. The last one found stands in until it is ready."""
    frame = session.cursor.shown_frame
    key = (
        frame.training_data,
        type(frame.rule),
        frame.rule.margin,
        frame.scope.lift,
        held.tolist(),
        axes,
        box,
        free,
    )
    session.cache.derive("surface", key, lambda: loss_surface(frame, held, axes, box, free))
    latest: LossSurface | None = session.cache.slot("surface").latest
    return latest


def rate_just_left(session: Session) -> float | None:
    """The rate before the last edit, if that changed only the rate and the cursor has not moved since."""
    history, now = session.editor.history, session.scene
    if not history.past or history.future or session.frame.settings.eta is None:
        return None
    then = history.past[-1].document.scene
    old, new = then.experiment.settings, now.experiment.settings
    same = then.step == now.step and old.eta != new.eta and then.data is now.data
    return old.eta if same and old.changed(eta=new.eta) == new and len(then.experiment.stages) == 1 else None


def fixes(session: Session) -> Fixes | None:
    """The single flips and removals that make the points separable; None too if the set is too large."""
    return _from_verdict(session, "fixes", single_fixes)


def best_possible_line(session: Session) -> BestLine | None:
    """The line that gets most points right. Only for one neuron with no lift, as a curve can do better."""
    data, scope = session.frame.training_data, session.frame.scope
    if session.frame.classifier.line is None:
        return None
    return session.cache.derive(
        "best", (data, scope), lambda: best_line(data, fixed_bias=scope.fixed_bias, tie=scope.tie)
    )


def pocket(session: Session) -> Frame | None:
    """The first frame with the best accuracy so far in the stage on screen."""
    run, step = session.cursor.run, session.cursor.shown_frame.step
    best = session.cache.derive(
        "pocket", (run, step), lambda: run.analysis(Pocket).best_step(step), cheap=True
    )
    return None if best is None else run.frame(best)


def averaged(session: Session) -> Mean | None:
    """The mean of the weights up to the step on screen. Only the linear model has one."""
    run, step = session.cursor.run, session.cursor.shown_frame.step
    if not session.frame.model.linear:
        return None
    return session.cache.derive("averaged", (run, step), lambda: run.analysis(Averaged).at(step), cheap=True)


def weights_ahead(session: Session) -> Floats | None:
    """The weights that the run will pass through. Meanwhile, and during a drag, those of the last run do."""
    run, slot = session.cursor.run, session.cache.slot("weights ahead")
    if not session.playback.held:
        session.cache.derive("weights ahead", run, lambda: curves.early_weights(run))
    weights: Floats | None = slot.latest
    return (
        weights if weights is not None and weights.shape[1] == len(session.frame.classifier.weights) else None
    )


def way_out(session: Session, way: WayOut) -> Trial | None:
    """Whether a way out works on the points on screen. None too during a drag, and for very many."""
    frame = session.frame
    if session.playback.held or frame.data.X.size > MAX_TRIAL_VALUES:
        return None
    return session.cache.derive(f"way {way.name}", frame.stage_key, lambda: trial(way, frame))


def endings(session: Session) -> list[Frame] | None:
    """The last frame of the run and of each pinned run; for one that cycles, its first repeat."""
    runs = session.cursor.runs

    def finish_all() -> Job[list[Frame]]:
        for run in runs:
            yield from run.grow()
        return [run.frame(run.last_new_step) for run in runs]

    return session.cache.derive("endings", runs, finish_all)


def along_run[T](
    session: Session, name: str, run: Run, job: Callable[[Run, int], Job[T]], until: int
) -> T | None:
    """Something about a run up to a step. An older answer about the same past stands in meanwhile."""

    def work() -> Job[tuple[Run, T]]:
        yield from run.grow(until)
        return run, (yield from job(run, min(until, run.reached)))

    session.cache.derive(name, (run, until), work)
    latest: tuple[Run, T] | None = session.cache.slot(name).latest
    return latest[1] if latest and latest[0].frame(0).stage_key is run.frame(0).stage_key else None


def horizon(session: Session, step: int) -> int:
    """A step beyond this one that moves only in rare jumps, so that plots of the run hold still."""
    n = 0 if session.frame.settings.order == "random-mistake" else len(session.data)
    far = max(32, 4 * n if n <= 1000 else n)
    while far <= step:
        far *= 2
    return far


def run_set(session: Session, name: str, key: object, variants: Callable[[], Sequence[Settings]]) -> RunSet:
    """Many runs on the points on screen, as far as they have got."""
    slot, data = session.cache.slot(name), session.data

    def fill() -> Job[None]:
        slot.partial = RunSet(data, variants())
        return slot.partial.run()

    session.cache.derive(name, (data, key), fill)
    assert isinstance(slot.partial, RunSet)
    return slot.partial


def many_runs(session: Session) -> RunSet:
    """A run for each seed from 0 on, as many as the view asks for, as far as they have got."""
    first, count = seeded(session.frame.settings, 0), session.view.runs
    return run_set(
        session, "many", (first, count), lambda: [first.changed(seed=seed) for seed in range(count)]
    )
