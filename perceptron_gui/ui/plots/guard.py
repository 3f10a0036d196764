"""An exception that escapes a Python override of a Qt method can take the whole process down."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any, cast


def guarded[F: Callable[..., Any]](override: F) -> F:
    """Report the exception as an uncaught one, and tell Qt that nothing was handled."""
    blank = False if override.__annotations__["return"] is bool else None

    @functools.wraps(override)
    def safely(*arguments: Any, **named: Any) -> Any:
        try:
            return override(*arguments, **named)
        except Exception:
            sys.excepthook(*sys.exc_info())
            return blank

    return cast(F, safely)


@contextlib.contextmanager
def collecting(faults: list[BaseException]) -> Iterator[None]:
    """Gather the exceptions that overrides and slots would only report, for work that must fail with them."""
    usual = sys.excepthook
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    try:
        yield
    except Exception as error:
        faults.append(error)
    finally:
        sys.excepthook = usual
