"""What to ask of the system before Qt starts. Qt answers a missing display or library by aborting."""

import ctypes
import importlib
import os
import signal
import sys
from pathlib import Path

lazy from PySide6.QtCore import QLibraryInfo

from perceptron_gui.core.errors import InputError

_ADVICE = (
    "On Debian or Ubuntu, run:\n"
    "  sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0"
)
_X11_ADVICE = (
    " libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0"
    " libxcb-shape0 libxcb-xkb1"
)
_WITHOUT = "The train, check and export commands need no display."


def ending_signals() -> list[signal.Signals]:
    """The signals that ask the program to stop. A hang-up that `nohup` has turned off stays off."""
    hang_up = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if hang_up else [])]


def check_system(display: bool) -> None:
    """Raise InputError, with advice, if Qt cannot load, or if a `display` is needed and will not open."""
    try:
        importlib.import_module("PySide6.QtWidgets")
    except ImportError as error:
        advice = (
            _ADVICE + _X11_ADVICE * display
            if sys.platform == "linux"
            else "Try reinstalling PySide6-Essentials."
        )
        raise InputError(f"Qt could not be loaded: {error}\n{advice}") from None
    if not display or sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return
    if os.environ.get("WAYLAND_DISPLAY"):
        return
    if not os.environ.get("DISPLAY"):
        raise InputError(
            f"There is no display to open a window on. Over SSH, connect with ssh -X. {_WITHOUT}"
        )
    try:
        ctypes.CDLL(
            str(Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms/libqxcb.so"))
        )
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        raise InputError(f"A system library is missing: {error}\n{_ADVICE}{_X11_ADVICE}") from None
    xcb.xcb_connect.restype = ctypes.c_void_p
    # The connection is left open: a server whose last client leaves resets, and would refuse Qt's.
    if xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
        raise InputError(f"The display {os.environ['DISPLAY']} does not answer. {_WITHOUT}")
