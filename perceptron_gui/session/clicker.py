"""Next and Back: two buttons that drive a whole lecture."""

from collections.abc import Callable
from dataclasses import dataclass

from perceptron_gui.core.document.view import ARGUMENT_LINES
from perceptron_gui.core.jobs import Job
from perceptron_gui.session import analyses
from perceptron_gui.session.answers import ANSWERS
from perceptron_gui.session.cursor import ALL_PARTS, Cursor
from perceptron_gui.session.moves import next_epoch, next_update
from perceptron_gui.session.session import Session

_RUN_SECONDS = 6  # a run played by the clicker takes no longer than this
_MOVES: dict[str, Callable[[Cursor], Job[int]]] = {"update": next_update, "epoch": next_epoch}


@dataclass(frozen=True)
class Position:
    """Where a lecture stood before a press of Next, so that Back can return there."""

    scene: int
    step: int
    parts: int
    concealed: frozenset[str]
    presses: int
    began: int | None
    line: int


class Clicker:
    """Takes a session through each scene's steps, then its answers, then on to the next scene."""

    def __init__(self, session: Session) -> None:
        self._session, self._playback = session, session.playback
        self._trail: list[Position] = []
        self._scenes = len(session.editor.document.scenes)
        self._history = session.editor.history
        self.enter()
        if not session.presenting:
            session.changed.connect(self._give_way)

    def enter(self, turned: bool = False) -> None:
        """Take the current scene as not yet begun. Its answers wait, if the clicker brought it up."""
        session = self._session
        self._scene, self._presses, self._experiment = (
            session.editor.document.current,
            0,
            session.scene.experiment,
        )
        self._began: int | None = None
        self._as_entered = self._asked()
        session.answers.conceal(frozenset(ANSWERS if session.presenting or turned else ()))

    def _asked(self) -> tuple[object, ...]:
        session = self._session
        return (
            session.editor.document.current,
            session.scene.experiment,
            session.view.probe,
            session.view.shown,
        )

    def _give_way(self) -> None:
        """In the window, someone who starts to explore wants the answers."""
        if self._session.answers.concealed and self._asked() != self._as_entered:
            self._session.answers.conceal(frozenset())

    def begin_again(self) -> None:
        """The scene has been put back to its start, so Back can only leave it."""
        self._trail = [position for position in self._trail if position.scene != self._scene]
        self.enter()

    def skip(self, by: int) -> None:
        """Straight to a neighbouring scene."""
        self._catch_up()
        if 0 <= self._scene + by < len(self._session.editor.document.scenes):
            self._trail.append(self._position())
            self._turn_to(self._scene + by)

    def _catch_up(self) -> None:
        """The user may have opened another document or scene by other means."""
        session = self._session
        document = session.editor.document
        if (session.editor.history, len(document.scenes), document.current) != (
            self._history,
            self._scenes,
            self._scene,
        ):
            self._history, self._scenes = session.editor.history, len(document.scenes)
            self._trail.clear()
            self.enter()

    def _position(self) -> Position:
        session = self._session
        return Position(
            self._scene,
            session.scene.step,
            session.cursor.parts,
            session.answers.concealed,
            self._presses,
            self._began,
            session.view.line,
        )

    def next(self) -> None:
        """Show the next thing: part of a step or an argument, more of the run, an answer, or a scene."""
        session, document = self._session, self._session.editor.document
        self._catch_up()
        if self._playback.playing and session.scene.advance == "run":
            self._playback.pause()
            session.cursor.go(session.cursor.ending())
            return
        self._playback.pause()
        if session.cursor.moving:
            return
        before, limit = self._position(), session.scene.presses
        if self._began is None:
            self._began = session.scene.step
        if session.scene.experiment is not self._experiment:  # an edit has given the run more to do
            self._experiment, self._presses = session.scene.experiment, 0
        if session.cursor.parts < ALL_PARTS:
            session.cursor.seek(session.scene.step, session.cursor.parts + 1)
        elif (session.view.tab, session.view.why) == ("proof", "convergence") and session.view.line:
            session.editor.look(session.view.but(line=(session.view.line + 1) % (ARGUMENT_LINES + 1)))
        elif self._can_advance() and (limit is None or self._presses < limit):
            self._advance()
        elif self.reveal():
            pass
        elif document.current + 1 < len(document.scenes):
            self._turn_to(document.current + 1)
        elif self._can_advance():
            self._advance()  # nothing follows the last scene, so its run may as well go on
        else:
            return
        self._trail.append(before)

    def back(self) -> None:
        """Take back one press of Next. With none to take back, go to the scene or else the step before."""
        session = self._session
        self._catch_up()
        self._playback.pause()
        if self._trail:
            then = self._trail.pop()
            if then.scene != self._scene:
                self._turn_to(then.scene)
            self._presses, self._began = then.presses, then.began
            session.answers.conceal(then.concealed)
            session.editor.look(session.view.but(line=then.line))
            session.cursor.seek(then.step, then.parts)
        elif self._scene:
            self._turn_to(self._scene - 1)
        else:
            self._playback.step(-1)

    def reveal(self) -> bool:
        """Show the next answer that this scene holds back, if there is one."""
        session, view = self._session, self._session.view
        held = {
            *filter(view.asks_for, ANSWERS),
            *["probe"] * (view.probe is not None),
        } & session.answers.concealed
        if (verdict := analyses.verdict(session)) and verdict.separable:
            held -= {"proof"}  # there is none to show
        answer = next((name for name in ANSWERS if name in held), None)
        if answer is None or not len(session.data):
            return False
        session.answers.conceal(session.answers.concealed - {answer})
        return True

    def _can_advance(self) -> bool:
        session = self._session
        endless = session.scene.presses is None or session.scene.advance == "run"
        done = session.cursor.at_end or (endless and session.frame.outcome == "cycling")
        return session.scene.advance != "none" and not done

    def _advance(self) -> None:
        session, advance = self._session, self._session.scene.advance
        self._presses += 1
        if advance == "stage":
            session.cursor.seek(session.scene.step + 1, 1)
        elif advance == "run":
            session.cursor.go(self._play_out())
        else:
            session.cursor.go(_MOVES[advance](session.cursor))

    def _play_out(self) -> Job[int]:
        session = self._session
        end = yield from session.cursor.ending()
        self._playback.begin(max(session.view.speed, (end - session.scene.step) / _RUN_SECONDS))
        return session.scene.step

    def _turn_to(self, index: int) -> None:
        """The scene that is left goes back to the step that it was prepared at."""
        session = self._session
        session.editor.go_to_scene(index, leaving_at=self._began)
        self.enter(turned=True)
