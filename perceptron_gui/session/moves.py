"""Where the cursor goes for "next update" and the like. Each is a job for `Cursor.go`."""

from perceptron_gui.core.jobs import Job
from perceptron_gui.session.cursor import Cursor


def next_update(cursor: Cursor) -> Job[int]:
    """The next step that changes the weights, or else the end."""
    run, updates = cursor.run, cursor.frame.updates
    while run.updates_by(run.reached) <= updates and not run.ended:
        yield from run.grow(run.reached)
    found = run.updates_by(run.reached) > updates
    return (yield from cursor.grown(run.step_of(updates + 1) if found else max(run.reached, cursor.step + 1)))


def previous_update(cursor: Cursor) -> Job[int]:
    """The latest earlier step that changed the weights, or else the start."""
    updates = cursor.run.updates_by(max(0, min(cursor.step - 1, cursor.frame.step)))
    return cursor.grown(cursor.run.step_of(updates) if updates else 0)


def next_epoch(cursor: Cursor) -> Job[int]:
    """The last step of the epoch, which an edit may have cut short."""
    step, n = cursor.step, max(1, cursor.frame.trained_count)
    edited_at = [stage.step for stage in cursor.run.experiment.stages if stage.step > step]
    return cursor.grown(min([step + n - (step - cursor.frame.stage_start.step) % n, *edited_at]))


def previous_epoch(cursor: Cursor) -> Job[int]:
    """The last step of the epoch before."""
    step = max(0, cursor.step - 1)
    start = cursor.run.frame(step).stage_start
    return cursor.grown(step - (step - start.step) % max(1, start.trained_count))
