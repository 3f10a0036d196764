"""Everything that a speaker can do from the keyboard, the clicker or the toolbar."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from perceptron_gui.session.clicker import Clicker
from perceptron_gui.session.session import Session
from perceptron_gui.ui.presenter.hall import Hall
from perceptron_gui.ui.presenter.state import Switches
from perceptron_gui.ui.scene.run_commands import run_commands
from perceptron_gui.ui.widgets.actions import Command

MOUSE = {"Move the mouse": "A large pointer", "Drag": "Underline for a moment, or write with the pen"}
_NEXT, _BACK = ["PgDown", "Right", "Down", "Return", "Enter"], ["PgUp", "Left", "Up"]


class Keys:
    """The commands that work the clicker, the tools and the switches."""

    def __init__(self, session: Session, clicker: Clicker, switches: Switches, hall: Hall) -> None:
        self._session, self._clicker, self._switches, self._hall = session, clicker, switches, hall
        self._typed = ""
        """The digits of a scene's number, until Enter."""

    def commands(
        self, others: Mapping[str, Command], before_each: Callable[[], object]
    ) -> dict[str, Command]:
        """Those commands and some others. After any of them, both windows are brought up to date."""
        clicker, ink = self._clicker, self._hall.ink
        shared = run_commands(self._session, clicker, self._hall.plot)
        undo = shared["undo"]
        listed = {
            "clicker-next": Command(
                "Next; also Right, Down or Enter", partial(self._click, clicker.next), _NEXT
            ),
            "clicker-back": Command("Back; also Left or Up", partial(self._click, clicker.back), _BACK),
            "reveal": Command("Reveal the next answer", partial(self._click, self._reveal), ["V"]),
            "blank": self._switch("blank", True, False, "Blank the screen", "B", "."),
            "pointer": self._switch("tool", "pointer", "pointer", "Pointer", "L"),
            "pen": self._switch("tool", "pen", "pointer", "Pen", "P"),
            "rub-out": Command("Rub out the ink", ink.rub_out, ["C"]),
            "board": self._switch("board", True, False, "An empty board to write on", "W"),
            "edit": self._switch("tool", "edit", "pointer", "Edit: the mouse moves points and the line", "D"),
            "what-if": self._switch(
                "panel", "what-if", None, "What if: settings, a probe, other pictures", "Q"
            ),
            "probe": Command("Probe the place under the pointer", self._probe, ["O"]),
            "scenes": self._switch(
                "panel", "scenes", None, "All the scenes; or type a number and Enter", "G"
            ),
            "scene-next": Command(
                "Next scene", partial(self._click, partial(clicker.skip, 1)), ["Ctrl+PgDown"]
            ),
            "scene-previous": Command(
                "Previous scene", partial(self._click, partial(clicker.skip, -1)), ["Ctrl+PgUp"]
            ),
            **others,
            "step": replace(shared["step"], keys=["Alt+Right"]),
            "back": replace(shared["back"], keys=["Alt+Left"]),
            "undo": replace(undo, run=partial(self._undo, undo), enabled=None),
        }
        listed |= {name: command for name, command in shared.items() if name not in listed}

        def run(command: Command) -> None:
            before_each()
            command.run()
            self._typed = ""
            self._session.notify()

        digits = {f"digit {n}": Command("", partial(self._type, n), [n]) for n in "0123456789"}
        return {
            name: replace(command, run=partial(run, command)) for name, command in listed.items()
        } | digits

    def _switch(self, name: str, on: object, off: object, text: str, *keys: str) -> Command:
        switches = self._switches

        def is_on() -> bool:
            return bool(getattr(switches, name) == on)

        def flip() -> None:
            setattr(switches, name, off if is_on() else on)
            if name == "board":
                switches.tool = "pen" if switches.board else "pointer"
            switches.blank &= name == "blank"
            switches.board &= switches.tool != "edit"

        return Command(text, flip, keys, checked=is_on)

    def _click(self, move: Callable[[], object]) -> None:
        """While the slide is covered, a press only brings it back, so that nothing is missed."""
        switches = self._switches
        if switches.blank:
            switches.blank = False
        elif self._typed and move == self._clicker.next:
            self._jump(int(self._typed))
        elif switches.board or switches.panel == "scenes":
            self.put_away()
        else:
            switches.panel = None if self._hall.alone else switches.panel  # it would cover what comes next
            move()

    def put_away(self) -> bool:
        """Close whatever covers the slide. Returns whether anything did."""
        switches = self._switches
        covered = switches.blank or switches.board or switches.panel is not None or bool(self._typed)
        switches.tool = "pointer" if switches.board else switches.tool
        switches.blank, switches.board, switches.panel = False, False, None
        return covered

    def _type(self, digit: str) -> None:
        self._typed = (self._typed + digit)[-4:]
        self._session.messages.tell(f"Enter goes to scene {int(self._typed)}.")

    def _jump(self, number: int) -> None:
        count = len(self._session.editor.document.scenes)
        if not 1 <= number <= count:
            self._session.messages.refuse(f"There is no scene {number}. The last is {count}.")
        self.put_away()
        self._clicker.jump(number - 1)

    def _reveal(self) -> None:
        if not self._clicker.reveal():
            self._session.messages.tell("This scene holds nothing more back.")

    def _probe(self) -> None:
        pointer, plot = self._hall.ink.pointer, self._hall.plot
        plot.put_probe(None if pointer is None else pointer - plot.pos().toPointF())

    def _undo(self, undo: Command) -> None:
        """With the pen in hand, it takes back a stroke."""
        self._hall.ink.rub_out(everything=False) if self._switches.tool == "pen" else undo.run()
