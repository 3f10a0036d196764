"""An exception that escapes a Python override of a Qt method can take the whole process down."""

import functools
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def guarded(override: F) -> F:
    """Report the exception as an uncaught one, and give Qt the blank answer of the declared type."""
    blank = {"bool": False, "int": 0}.get(
        getattr(kind := override.__annotations__["return"], "__name__", kind)
    )

    @functools.wraps(override)
    def safely(*arguments: Any, **named: Any) -> Any:
        try:
            return override(*arguments, **named)
        except Exception:
            sys.excepthook(*sys.exc_info())
            return blank

    return cast(F, safely)
