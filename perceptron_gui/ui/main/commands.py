"""Everything that the main window can be told to do."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from perceptron_gui.core.data.scaling import centred, standardised
from perceptron_gui.core.document.view import Omitted
from perceptron_gui.core.settings.settings import DEFAULTS, Settings
from perceptron_gui.core.settings.textbooks import TEXTBOOKS
from perceptron_gui.core.text.settings_text import textbook_sample
from perceptron_gui.session import edits
from perceptron_gui.session.selection import NO_ROWS
from perceptron_gui.session.session import Session
from perceptron_gui.ui import preferences
from perceptron_gui.ui.dialogs import helping, making, renaming
from perceptron_gui.ui.dialogs.homework import homework_commands
from perceptron_gui.ui.dialogs.notation import adjust_notation
from perceptron_gui.ui.export.menu import export_commands
from perceptron_gui.ui.export.options import PARTS
from perceptron_gui.ui.main.parts import WindowParts
from perceptron_gui.ui.main.scene_commands import scene_commands
from perceptron_gui.ui.panels.pane import TABS
from perceptron_gui.ui.panels.transport import SPEEDS, speed_text
from perceptron_gui.ui.scene.overlays import OVERLAYS
from perceptron_gui.ui.scene.run_commands import Standard, run_commands
from perceptron_gui.ui.scene.tools import TOOLS
from perceptron_gui.ui.side_views.catalogue import WHY_VIEWS, open_side_view
from perceptron_gui.ui.side_views.view_3d import Turnable
from perceptron_gui.ui.widgets.actions import Command

_SNAPS = {"auto": "Tidy: 0.1, or a grid crossing", "1": "To 1", "0.5": "To 0.5", "off": "Off"}
_PANS = {"Left": (-0.1, 0), "Right": (0.1, 0), "Up": (0, 0.1), "Down": (0, -0.1)}
_TURNS = {"Left": (15, 0), "Right": (-15, 0), "Higher": (0, 10), "Lower": (0, -10)}
_TOOL_KEYS = {"spray": "Y", "erase": "E"}


def _choice(session: Session, text: str, field: str, value: Any, *keys: str) -> Command:
    def choose() -> None:
        session.editor.look(session.view.but(**{field: value}))

    return Command(text, choose, keys, checked=lambda: getattr(session.view, field) == value)


def _switch(session: Session, name: str, text: str) -> Command:
    def switch() -> None:
        session.editor.look(session.view.showing(name, name not in session.view.shown))

    return Command(text, switch, checked=lambda: name in session.view.shown)


def _drawn(session: Session, name: Omitted, text: str) -> Command:
    def switch() -> None:
        session.editor.look(session.view.omitting(name, on=name not in session.view.omitted))

    return Command(text, switch, checked=lambda: name not in session.view.omitted)


def _why(session: Session) -> None:
    """Show the evidence for the verdict."""
    session.answers.conceal(frozenset())
    session.editor.look(session.view.showing("verdict").but(tab="proof", why="proof"))


def _turn(session: Session, around: float, above: float) -> None:
    if isinstance(side := open_side_view(session), Turnable):
        side.turn_by(session, around, above)


def _swap_sides(session: Session) -> None:
    edits.set_start(session, "Swap the line's sides", (0.0 - session.frame.weights).tolist())


def _switch_verdict(session: Session) -> None:
    session.editor.look(session.view.showing("verdict", not session.shows("verdict")))
    session.answers.conceal(frozenset())


def _switch_live(session: Session) -> None:
    session.editor.look(session.view.but(live=not session.view.live))
    if session.view.live:
        edits.reset(session)
        session.cursor.finish()


def _escape(session: Session) -> None:
    if session.worker.visible:
        session.playback.cancel_work()
    elif len(session.selection.rows):
        session.selection.select(NO_ROWS)
    else:
        session.editor.look(session.view.but(probe=None))


def _textbook_commands(window: QWidget, session: Session) -> dict[str, Command]:
    def settings() -> Settings:
        return session.scene.experiment.settings

    def book(name: str | None) -> Command:
        text = f"{TEXTBOOKS[name].title}:  {textbook_sample(name)}"
        choose = partial(edits.choose_notation, session, "Choose a textbook", name)
        return Command(text, choose, checked=lambda: settings().textbook == name)

    default = preferences.default_settings()

    def is_default() -> bool:
        return (settings().textbook, settings().notation) == (default.textbook, default.notation)

    def switch_default() -> None:
        nonlocal default
        default = DEFAULTS if is_default() else settings()
        preferences.remember_notation(default)

    return {
        **{f"textbook {name}": book(name) for name in TEXTBOOKS},
        "notation": Command("&Adjust the notation…", partial(adjust_notation, window, session)),
        "notation-default": Command("&Use for new documents", switch_default, checked=is_default),
    }


def commands(parts: WindowParts) -> dict[str, Command]:
    """Every command, by the name that the menus and buttons know it by."""
    window = parts.window
    session, plot, files = parts.session, parts.plot, parts.files

    def some() -> bool:
        return len(session.data) > 0

    def placing(label: int) -> Command:
        def checked() -> bool:
            return plot.tool.label == label and session.view.tool != "erase"

        name, key = ("{plus}", "P") if label > 0 else ("{minus}", "M")
        return Command(f"Place {name} points", partial(plot.choose_class, label), [key], checked=checked)

    def tool(name: str) -> Command:
        def switch() -> None:
            session.editor.look(session.view.but(tool="points" if session.view.tool == name else name))

        return Command(
            TOOLS[name].title, switch, [_TOOL_KEYS[name]], TOOLS[name].tip, lambda: session.view.tool == name
        )

    def theme(name: str, text: str) -> Command:
        return Command(text, partial(parts.choose_theme, name), checked=lambda: parts.theme_name() == name)

    return {
        **run_commands(session, parts.clicker, plot),
        "new": Command("&New", files.new, [Standard.New]),
        **{
            f"begin {name}": Command(name, partial(making.begin_by_hand, session, name))
            for name in making.BLANKS
        },
        "open": Command("&Open…", files.choose_and_open, [Standard.Open]),
        "open-table": Command("Open a &table, choosing columns…", files.choose_and_preview_table),
        "save": Command("&Save", files.save, [Standard.Save]),
        "save-as": Command("Save &as…", files.save_as, [Standard.SaveAs, "Ctrl+Shift+S"]),
        "quit": Command("&Quit", window.close, [Standard.Quit, "Ctrl+Q"]),
        "lesson": Command(
            "&Learn",
            files.switch_lesson,
            (),
            "A lesson, from the first line to XOR. Press again to leave it",
            lambda: files.in_lesson,
        ),
        "generate": Command("&Generate points…", partial(making.generate_points, window, session)),
        "exercise": Command("New e&xercise…", partial(making.new_exercise, window, session)),
        **export_commands(window, session),
        **homework_commands(window, session),
        "copy": Command("&Copy points", files.copy, [Standard.Copy], enabled=some),
        "paste": Command("&Paste points", files.paste, [Standard.Paste]),
        "select-all": Command(
            "Select &all",
            lambda: session.selection.select(np.arange(len(session.data))),
            [Standard.SelectAll],
        ),
        "escape": Command("Cancel work, selection or probe", partial(_escape, session), ["Esc"]),
        "clear": Command(
            "C&lear all points",
            partial(edits.clear, session),
            tip="Remove all the points. Undo brings them back",
            enabled=some,
        ),
        "probe": Command("Pr&obe the place under the pointer", plot.put_probe, ["O"]),
        "swap-sides": Command(
            "S&wap the line's sides",
            partial(_swap_sides, session),
            enabled=lambda: some() and session.frame.model.linear,
        ),
        "rename": Command("Re&name features and classes…", partial(renaming.rename, window, session), ["F2"]),
        "centre": Command(
            "C&entre the points", partial(edits.rescale, session, "Centre", centred), enabled=some
        ),
        "standardise": Command(
            "&Standardise the points",
            partial(edits.rescale, session, "Standardise", standardised),
            enabled=some,
        ),
        "plus": placing(1),
        "minus": placing(-1),
        **{name: tool(name) for name in _TOOL_KEYS},
        **{f"snap {mode}": _choice(session, text, "snap", mode) for mode, text in _SNAPS.items()},
        "reset": Command(
            "Rese&t",
            partial(edits.reset, session),
            ["R"],
            "Begin again from the same start, with the points now on screen",
        ),
        "live": Command(
            "&Live",
            partial(_switch_live, session),
            (),
            "Retrain from the start whenever a point moves",
            lambda: session.view.live,
        ),
        "why": Command(
            "&Why?", partial(_why, session), ["W"], "Show the proof, or the widest line", enabled=some
        ),
        "verdict": Command(
            "Say &if a line can do it",
            partial(_switch_verdict, session),
            ["V"],
            checked=lambda: session.shows("verdict"),
        ),
        "stretch": Command(
            "&Equal scales on both axes",
            lambda: session.editor.look(session.view.but(stretch=not session.view.stretch)),
            checked=lambda: not session.view.stretch,
        ),
        **{f"turn {way}": Command(way, partial(_turn, session, *by)) for way, by in _TURNS.items()},
        "turn back": Command("To the best angle", lambda: session.editor.look(session.view.but(turn=None))),
        **{f"show {name}": _switch(session, name, overlay.title) for name, overlay in OVERLAYS.items()},
        **{f"draw {name}": _drawn(session, name, text) for name, text in PARTS.items()},
        **{f"speed {speed}": _choice(session, speed_text(speed), "speed", float(speed)) for speed in SPEEDS},
        "zoom-in": Command("Zoom &in", partial(plot.zoom, 0.8), [Standard.ZoomIn, "Ctrl+="]),
        "zoom-out": Command("Zoom &out", partial(plot.zoom, 1.25), [Standard.ZoomOut]),
        **{
            f"pan {way}": Command(f"Pan {way.lower()}", partial(plot.pan, *by), [f"Alt+{way}"])
            for way, by in _PANS.items()
        },
        **{
            f"tab {name}": _choice(session, title, "tab", name, f"Ctrl+{n}")
            for n, (name, (title, *_)) in enumerate(TABS.items(), 1)
        },
        "accuracy": _choice(session, "Timeline: accuracy", "timeline", "accuracy"),
        "per-epoch": _choice(session, "Timeline: updates per epoch", "timeline", "updates"),
        "loss": _choice(session, "Timeline: loss", "timeline", "loss"),
        "algorithm": _switch(session, "algorithm", "The &algorithm, beside the steps"),
        **{
            f"answer {name}": Command(
                view.title, partial(lambda name: session.editor.look(session.view.with_layout(name)), name)
            )
            for name, view in WHY_VIEWS.items()
        },
        **{f"theme {name}": theme(name, text) for name, text in preferences.THEMES.items()},
        **scene_commands(parts),
        **_textbook_commands(window, session),
        "readout": Command("Go to the counters, verdict or arithmetic", parts.next_readout, ["F6"]),
        "guide": Command("&User guide", partial(helping.show_guide, window), [Standard.HelpContents, "F1"]),
        "keys": Command("&Keys", parts.show_keys, ["?"]),
    }
