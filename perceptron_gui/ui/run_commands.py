"""The commands that the window and the presenter share: moving through a run, undo, and the camera."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from perceptron_gui.core.jobs import Job
from perceptron_gui.session import edits, playback
from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.playback import Playback
from perceptron_gui.session.session import Session
from perceptron_gui.ui.actions import Command
from perceptron_gui.ui.board import Board

Standard = QKeySequence.StandardKey


def run_commands(session: Session, player: Playback, clicker: Clicker, board: Board) -> dict[str, Command]:
    def forward(move: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            player.check_points()
            player.pause()
            move()

        return run

    def go(find: Callable[[Session], Job[int]]) -> None:
        player.pause()
        session.go(find(session))

    def selected() -> bool:
        return len(session.selection) > 0

    return {
        "run": Command("&Run or pause", player.toggle, ["Space"]),
        "step": Command("&Step", forward(partial(player.step, 1)), ["Right"], "Look at the next point"),
        "back": Command("Step &back", partial(player.step, -1), ["Left"], "Take back one step"),
        "next-update": Command(
            "Next &update",
            forward(partial(go, playback.next_update)),
            ["Shift+Right"],
            "Go on to the next mistake",
        ),
        "previous-update": Command("Previous update", partial(go, playback.previous_update), ["Shift+Left"]),
        "next-epoch": Command(
            "Next &epoch",
            forward(partial(go, playback.next_epoch)),
            ["Ctrl+Right"],
            "Finish this pass over the points",
        ),
        "previous-epoch": Command("Previous epoch", partial(go, playback.previous_epoch), ["Ctrl+Left"]),
        "finish": Command("&Finish", forward(session.finish), ["End"], "Go to the end of the run"),
        "start": Command("Back to the start", partial(go, lambda session: session.grown(0)), ["Home"]),
        "clicker-next": Command(
            "Clicker: next", clicker.next, ["PgDown"], "Reveal the next thing, or go on to the next scene"
        ),
        "clicker-back": Command("Clicker: back", clicker.back, ["PgUp"], "Take back one press of Next"),
        "undo": Command("&Undo", session.undo, [Standard.Undo], enabled=lambda: bool(session.history.past)),
        "redo": Command(
            "&Redo",
            session.redo,
            [Standard.Redo, "Ctrl+Shift+Z", "Ctrl+Y"],
            enabled=lambda: bool(session.history.future),
        ),
        "flip": Command(
            "&Flip labels", lambda: edits.flip_points(session, session.selection), ["F"], enabled=selected
        ),
        "delete": Command(
            "&Delete",
            lambda: edits.delete_points(session, session.selection),
            ["Del", "Backspace"],
            enabled=selected,
        ),
        "fit": Command("&Fit the points", board.fit, ["Ctrl+0"], "Bring all the points into view"),
    }
