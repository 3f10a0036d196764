"""Writing to standard output, whose reader may have gone."""

import errno
import os
import sys

from perceptron_gui.core.errors import InputError

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows gives the second


def write_out(text: str) -> None:
    """Print at once. It is no fault if the reader has had enough, as `head` and `more` may."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        with open(os.devnull, "wb") as nowhere:  # else Python would try the same text again as it exits
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if error.errno not in _CLOSED_PIPE:
            raise InputError(f"Could not write the output: {error.strerror}.") from error
