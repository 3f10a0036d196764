"""Every setting, declared once. The form, the flags, the saved file and the checks all read this."""

import math
import numbers
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
import numpy as np

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.lifts import LIFTS
from perceptron_gui.core.limits import MAX_MAGNITUDE, MAX_POINTS, MAX_STEPS
from perceptron_gui.core.notation import check_number, parse_number, parse_numbers

Check = Callable[[Any, str], Any]
"""Takes a value, or text as a user would type it, and the setting's name; returns the clean value."""


@dataclass(frozen=True)
class Spec:
    label: str
    help: str
    check: Check | None = None
    """For values other than the choices."""
    choices: Mapping[Any, str] = field(default_factory=dict)
    needs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values that other settings must have for this one to matter."""

    none: str = "none"
    """How a choice of None is typed."""

    def clean(self, value: Any, name: str) -> Any:
        if (value is None or isinstance(value, str)) and value in self.choices:
            return value
        if isinstance(value, str) and value in ("none", self.none) and None in self.choices:
            return None
        if self.check is None or (self.choices and isinstance(value, str) and value[:1].isalpha()):
            words = ", ".join(choice or self.none for choice in self.choices)
            lists = ", or a list of numbers" if self.check else ""
            raise InputError(f"{name} must be one of {words}{lists}, not “{str(value)[:40]}”.")
        return self.check(value, name)


def _number(value: Any, name: str) -> float:
    if isinstance(value, str):
        return parse_number(value, name)
    try:
        if not isinstance(value, bool):
            return check_number(float(value), name)
    except (TypeError, OverflowError):
        pass
    raise InputError(f"{name} must be a number of at most 1e12 in size, not {str(value)[:40]}.")


def _positive(value: Any, name: str) -> float:
    number = _number(value, name)
    if not 0 < number <= MAX_MAGNITUDE:
        raise InputError(f"{name} must be greater than 0, not {number:g}.")
    return number


def _share(value: Any, name: str) -> float:
    percent = isinstance(value, str) and value.strip().endswith("%")
    number = round(_number(value.strip()[:-1], name) / 100, 12) if percent else _number(value, name)
    if not 0 <= number <= 0.9:
        raise InputError(f"{name} must be a share from 0 to 0.9, such as 0.2 or 20%, not {number:g}.")
    return number


def whole(least: int, most: int) -> Check:
    def check(value: Any, name: str) -> int:
        number = value if type(value) is int else _number(value, name)
        if not least <= number <= most or number != math.floor(number):
            raise InputError(
                f"{name} must be a whole number from {least} to {most:,}, not {str(value)[:40]}."
            )
        return int(number)

    return check


def _list_of(check: Check) -> Check:
    def check_all(values: Any, name: str) -> tuple[Any, ...]:
        each = f"Each number in {name}"
        if isinstance(values, str):
            values = parse_numbers(values, each)
        if not np.iterable(values) or not (cleaned := tuple(check(value, each) for value in values)):
            raise InputError(f"{name} must be a list of numbers.")
        return cleaned

    return check_all


def _switch(value: Any, name: str) -> bool:
    if not (isinstance(value, numbers.Integral) or getattr(value, "shape", None) == ()) or value not in (
        0,
        1,
    ):
        raise InputError(f"{name} must be true or false, not {str(value)[:40]}.")
    return bool(value)


_LINEAR = {"model": ("linear",)}


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    eta: Annotated[float, Spec("Learning rate η", "How far one update moves the weights", _positive)] = 1.0
    start: Annotated[
        tuple[float, ...] | str | None,
        Spec(
            "Start weights",
            "The weights before the first step, bias first",
            _list_of(_number),
            {None: "Zero", "random": "Random"},
            _LINEAR,
            none="zeros",
        ),
    ] = None
    order: Annotated[
        tuple[int, ...] | str,
        Spec(
            "Order",
            "Which point each step looks at",
            _list_of(whole(0, MAX_POINTS - 1)),
            {
                "cyclic": "In turn",
                "shuffle": "Shuffled each epoch",
                "random": "Any point at random",
                "random-mistake": "A random wrong point",
            },
        ),
    ] = "cyclic"
    tie: Annotated[
        str,
        Spec(
            "A score of 0",
            "What happens to a point that lies exactly on the line",
            choices={
                "mistake": "is a mistake",
                "positive": "predicts +1",
                "negative": "predicts −1",
                "skip": "is skipped",
            },
            needs={"model": ("linear", "kernel")},
        ),
    ] = "mistake"
    bias: Annotated[bool, Spec("Learn the bias", "When off, the bias stays at its start value", _switch)] = (
        True
    )
    max_epochs: Annotated[int, Spec("Epoch limit", "Stop after this many epochs", whole(1, MAX_STEPS))] = 1000
    seed: Annotated[int, Spec("Seed", "The same seed gives the same random draws", whole(0, 2**32 - 1))] = 0
    model: Annotated[
        str,
        Spec(
            "Model",
            "What kind of boundary is learned",
            choices={"linear": "Perceptron", "kernel": "Kernel perceptron", "network": "Two-layer network"},
        ),
    ] = "linear"
    lift: Annotated[
        str | None,
        Spec(
            "Lift",
            "Extra features, made from the old ones, that let the boundary curve",
            choices={None: "None"} | {name: lift.title for name, lift in LIFTS.items()},
            needs=_LINEAR,
        ),
    ] = None
    kernel: Annotated[
        str,
        Spec(
            "Kernel",
            "How alike two points count as",
            choices={"rbf": "RBF", "polynomial": "Polynomial"},
            needs={"model": ("kernel",)},
        ),
    ] = "rbf"
    gamma: Annotated[
        float,
        Spec(
            "Sharpness g",
            "The RBF kernel is exp(−g·distance²): a larger g gives tighter islands",
            _positive,
            needs={"model": ("kernel",), "kernel": ("rbf",)},
        ),
    ] = 1.0
    degree: Annotated[
        int,
        Spec(
            "Degree",
            "The polynomial kernel is (1 + a·b) to this power",
            whole(1, 8),
            needs={"model": ("kernel",), "kernel": ("polynomial",)},
        ),
    ] = 2
    hidden: Annotated[
        int,
        Spec("Hidden units", "Each hidden unit draws one line", whole(1, 16), needs={"model": ("network",)}),
    ] = 4
    scale_inputs: Annotated[
        bool,
        Spec(
            "Scale the inputs",
            "The network centres and scales each feature itself, so that units of measure do not matter",
            _switch,
            needs={"model": ("network",)},
        ),
    ] = True
    holdout: Annotated[
        float,
        Spec("Hold out", "The share of the points that is kept for testing and never trained on", _share),
    ] = 0.0

    def changed(self, **values: Any) -> "Settings":
        """These settings with some replaced, each checked. A value may be text as a user typed it."""
        if unknown := values.keys() - SPECS.keys():
            raise InputError(f"There is no setting “{min(unknown)}”. The settings are {', '.join(SPECS)}.")
        return msgspec.structs.replace(
            self, **{name: SPECS[name].clean(v, name) for name, v in values.items()}
        )

    def asked(self, **values: Any) -> "Settings":
        """Like `changed`, but refuses a value that would have no effect."""
        settings = self.changed(**values)
        for name in values:
            if not settings.uses(name) and getattr(settings, name) != getattr(DEFAULTS, name):
                needs = " and ".join(f"{key} {' or '.join(ok)}" for key, ok in SPECS[name].needs.items())
                raise InputError(f"{name} applies only with {needs}.")
        return settings

    def unusual(self) -> dict[str, Any]:
        """The settings that matter here and differ from their defaults."""
        values = {name: getattr(self, name) for name in SPECS if self.uses(name)}
        return {name: value for name, value in values.items() if value != getattr(DEFAULTS, name)}

    def uses(self, name: str) -> bool:
        return all(getattr(self, other) in allowed for other, allowed in SPECS[name].needs.items())

    @property
    def active_lift(self) -> str | None:
        return self.lift if self.uses("lift") else None


SPECS: dict[str, Spec] = {
    name: hint.__metadata__[0] for name, hint in typing.get_type_hints(Settings, include_extras=True).items()
}
DEFAULTS = Settings()
