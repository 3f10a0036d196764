"""Reading a user's file, within the size limit."""

from pathlib import Path

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_FILE_BYTES

# Windows reports a file that is in use just as it does one that is forbidden.
HELD_OR_FORBIDDEN = "another program, such as Excel, holds it open, or you lack the permission"


def read_bytes(path: Path) -> bytes:
    """The content of a file, or an InputError that says why it cannot be had."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
        if not path.is_file():
            raise InputError(f"Could not read {path}: it is a folder or a device, not a file.")
        return path.read_bytes()
    except PermissionError as error:
        raise InputError(
            f"Could not read {path}: {HELD_OR_FORBIDDEN}. Close it there, or open a copy."
        ) from error
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror or error}.") from error
