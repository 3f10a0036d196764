"""Next and Back: two buttons that drive a whole lecture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.document.view import ARGUMENT_LINES
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.text.scene_text import question_length, text_parts
from perceptron_gui.session import analyses
from perceptron_gui.session.answers import ANSWERS
from perceptron_gui.session.cursor import ALL_PARTS, Cursor
from perceptron_gui.session.moves import next_epoch, next_update
from perceptron_gui.session.session import Session

_RUN_SECONDS = 6  # a run played by the clicker takes no longer than this
_MOVES: dict[str, Callable[[Cursor], Job[int]]] = {"update": next_update, "epoch": next_epoch}
_ADVANCES = {
    "stage": "The next point",
    "update": "The next update",
    "epoch": "The next epoch",
    "run": "Run it",
}
_STEP_PARTS = {1: "Its score", 2: "The check", 3: "What the rule does"}
_ANSWERS = {
    "why": "The explanation",
    "probe": "The probe's class",
    "verdict": "The verdict",
    "proof": "The proof",
}


@dataclass(frozen=True)
class Press:
    """What one press of Next does, and a few words that announce it."""

    kind: Literal["text", "part", "line", "advance", "finish", "answer", "scene", "extra"]
    title: str
    make: Callable[[], object]
    reveals_text: bool = False


@dataclass(frozen=True)
class Position:
    """Where a lecture stood before a press of Next, so that Back can return there."""

    scene: int
    step: int
    step_parts: int
    text_parts: int
    concealed: frozenset[str]
    presses: int
    line: int


class Clicker:
    """Takes a session through each scene's text, its steps and its answers, and then on to the next."""

    def __init__(self, session: Session) -> None:
        self._session, self._playback = session, session.playback
        self._trail: list[Position] = []
        self._document = self._document_key()
        self._enter(session.editor.document.current, session.scene)
        session.changed.connect(self._follow)

    def _document_key(self) -> object:
        editor = self._session.editor
        return editor.history, len(editor.document.scenes)

    def _enter(self, index: int, scene: Scene, turned: bool = False) -> None:
        """Take a scene as not yet begun. Its answers wait if it asks a question, or the clicker led here."""
        answers = self._session.answers
        self._scene, self._presses, self._experiment = index, 0, scene.experiment
        self._as_entered = _asked(scene)
        waiting = ANSWERS if self._session.presenting or turned or scene.has_text else ()
        answers.concealed = frozenset(name for name in waiting if name != "why" or scene.text)
        answers.parts = min(1, question_length(scene))

    def _follow(self) -> None:
        """The user may open another scene by other means. And whoever starts to explore wants the answers."""
        session, current = self._session, self._session.editor.document.current
        if (self._document, self._scene) != (key := self._document_key(), current):
            self._document = key
            self._trail.clear()
            self._enter(current, session.scene)
        elif (
            session.answers.concealed and not session.presenting and _asked(session.scene) != self._as_entered
        ):
            session.answers.concealed = frozenset()

    # Where it is

    def _position(self) -> Position:
        session, answers = self._session, self._session.answers
        return Position(
            self._scene,
            session.scene.step,
            session.cursor.parts,
            answers.parts,
            answers.concealed,
            self._presses,
            session.view.line,
        )

    def _return_to(self, then: Position) -> None:
        session = self._session
        if then.scene != self._scene:
            self._turn_to(then.scene)
        self._presses, session.answers.parts = then.presses, then.text_parts
        session.answers.conceal(then.concealed)
        session.editor.look(session.view.but(line=then.line))
        session.cursor.seek(then.step, then.step_parts)

    def bookmark(self) -> list[Position]:
        """The place that the lecture has reached, and the way there."""
        return [*self._trail, self._position()]

    def resume(self, bookmark: Sequence[Position]) -> None:
        """Go on from a place in the same scenes."""
        *self._trail, place = bookmark
        self._return_to(place)

    def begin_again(self) -> None:
        """Put the scene back to its opening, so that Back can only leave it."""
        self._trail = [position for position in self._trail if position.scene != self._scene]
        self._turn_to(self._scene)

    def jump(self, index: int) -> None:
        """Go straight to the opening of a scene. Back returns from there."""
        if 0 <= index < len(self._session.editor.document.scenes):
            self._trail.append(self._position())
            self._turn_to(index)

    def skip(self, by: int) -> None:
        """Jump to a neighbouring scene."""
        self.jump(self._scene + by)

    def _turn_to(self, index: int) -> None:
        editor = self._session.editor
        self._enter(index, editor.document.scenes[index].at_opening(), turned=True)
        editor.go_to_scene(index, at_opening=True)

    # The two buttons

    def next(self) -> None:
        """Show the next thing."""
        session, press = self._session, self.upcoming()
        self._playback.pause()
        if press is None:
            session.messages.tell("That is the end.")
        elif press.kind == "finish":
            press.make()
        elif not session.cursor.moving:
            self._make(press)

    def _make(self, press: Press) -> None:
        self._trail.append(self._position())
        press.make()

    def back(self) -> None:
        """Take back one press of Next. With none to take back, go to the scene or else the step before."""
        self._playback.pause()
        if self._trail:
            self._return_to(self._trail.pop())
        elif self._scene:
            self._turn_to(self._scene - 1)
        elif self._session.scene.step:
            self._playback.step(-1)
        else:
            self._session.messages.tell("This is the beginning.")

    def reveal(self) -> bool:
        """Show the next answer that this scene holds back, if there is one."""
        if press := self._answer():
            self._make(press)
        return press is not None

    def upcoming(self) -> Press | None:
        """What Next would do now; None at the very end."""
        session, scene, cursor = self._session, self._session.scene, self._session.cursor
        scenes, shown = session.editor.document.scenes, session.answers.parts
        if self._playback.playing and scene.advance == "run":
            return Press("finish", "Skip to the end", lambda: cursor.go(cursor.ending()))
        if shown < question_length(scene):
            return Press("text", "More of the text", partial(session.answers.show_parts, shown + 1), True)
        if "why" in self._held():
            return self._answer()
        if cursor.parts < ALL_PARTS:
            return Press(
                "part", _STEP_PARTS[cursor.parts], partial(cursor.seek, scene.step, cursor.parts + 1)
            )
        if session.view.layout == "argument" and len(session.data):
            view = session.view.but(line=(session.view.line + 1) % (ARGUMENT_LINES + 1))
            return Press("line", "The argument goes on", partial(session.editor.look, view))
        advance = Press("advance", _ADVANCES[scene.advance], self._advance) if self._can_advance() else None
        edited = scene.experiment is not self._experiment  # that gives the run more to do
        if advance and (edited or scene.presses is None or self._presses < scene.presses):
            return advance
        if answer := self._answer():
            return answer
        if (index := self._scene + 1) < len(scenes):
            return Press("scene", scenes[index].title or f"Scene {index + 1}", partial(self._turn_to, index))
        return advance and replace(advance, kind="extra")  # nothing follows, so the run may as well go on

    # Answers

    def _held(self) -> list[str]:
        """The answers that are held back, and that there would be something to see of."""
        session, view = self._session, self._session.view
        if not len(session.data) or session.scene.layout == "text" or not session.answers.concealed:
            return []
        verdict = analyses.verdict(session) if session.shows("verdict") else None
        present = {
            "why": view.tab == "proof" and view.why != "proof",
            "probe": view.classifies_probe,
            "verdict": view.asks_for("verdict"),
            "proof": view.asks_for("proof")
            and view.asks_for("verdict")
            and not (verdict and verdict.separable),
        }
        return [name for name in ANSWERS if present[name] and name in session.answers.concealed]

    def _answer(self) -> Press | None:
        scene, answers = self._session.scene, self._session.answers
        for name in self._held():
            return Press("answer", _ANSWERS[name], partial(answers.conceal, answers.concealed - {name}))
        question = question_length(scene)
        if (count := max(answers.parts, question) + 1) > len(text_parts(scene)):
            return None
        first = count == question + 1
        title = "The answer" if first else "More of the answer"
        return Press("answer" if first else "text", title, partial(answers.show_parts, count), True)

    # The run

    def _can_advance(self) -> bool:
        session, scene = self._session, self._session.scene
        endless = scene.presses is None or scene.advance == "run"
        done = session.cursor.at_end or (endless and session.frame.outcome == "cycling")
        return scene.advance != "none" and scene.layout != "text" and not done

    def _advance(self) -> None:
        session, scene = self._session, self._session.scene
        self._presses = self._presses * (scene.experiment is self._experiment) + 1
        self._experiment = scene.experiment
        if scene.advance == "stage":  # the parts of a step can be told apart only beside its arithmetic
            session.cursor.seek(scene.step + 1, 1 if scene.view.tab == "step" else ALL_PARTS)
        elif scene.advance == "run":
            session.cursor.go(self._play_out())
        else:
            session.cursor.go(_MOVES[scene.advance](session.cursor))

    def _play_out(self) -> Job[int]:
        session = self._session
        end = yield from session.cursor.ending()
        self._playback.begin(max(session.view.speed, (end - session.scene.step) / _RUN_SECONDS))
        return session.scene.step


def _asked(scene: Scene) -> tuple[object, ...]:
    return scene.experiment, scene.view.probe, scene.view.shown, scene.view.why
