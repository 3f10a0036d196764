"""Whether the task that a scene sets has been done."""

from perceptron_gui.core.text.claims import verdict_claim
from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session


def task_done(session: Session) -> str | None:
    """A sentence that says so, once it has."""
    frame, task = session.cursor.shown_frame, session.scene.task
    both_classes = task is not None and len(set(frame.training_data.y[:10_000].tolist())) == 2
    if task == "separate" and both_classes and not frame.updates and not frame.wrong_count:
        return "Done: every point is on its own side."
    if task == "break" and both_classes and (found := analyses.verdict(session)) and not found.separable:
        return f"Done. {verdict_claim(False, frame.scope, session.notation)}."
    return None
