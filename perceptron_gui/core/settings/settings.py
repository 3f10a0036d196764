"""Every setting, declared once. The form, the flags, the saved file and the checks all read this."""

import typing
from fractions import Fraction
from typing import Annotated, Any

import msgspec

from perceptron_gui.core.data.lifts import LIFTS
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_POINTS, MAX_STEPS
from perceptron_gui.core.numbers.exact import as_decimal
from perceptron_gui.core.rules import RULES
from perceptron_gui.core.rules.rule import Rule
from perceptron_gui.core.rules.ties import spared_ties
from perceptron_gui.core.settings.checks import (
    as_non_negative,
    as_number,
    as_positive,
    as_share,
    as_switch,
    list_of,
    whole,
)
from perceptron_gui.core.settings.spec import Spec
from perceptron_gui.core.settings.textbooks import TEXTBOOKS, Textbook, adjusted, as_adjustments

_LINEAR: dict[str, tuple[str, ...]] = {"model": ("linear",)}


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How to train. docs/reference.md lists the settings; make new ones with `changed`."""

    eta: Annotated[
        float | None,
        Spec("Learning rate {rate}", "How far one update moves the weights", as_positive, none="auto"),
    ] = 1.0
    """None, for a rule whose default is a rate that is stable on the points."""
    start: Annotated[
        tuple[float, ...] | str | None,
        Spec(
            "Start weights",
            "The weights before the first step",
            list_of(as_number),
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
            list_of(whole(0, MAX_POINTS - 1)),
            {
                "cyclic": "In turn",
                "shuffle": "Shuffled each epoch",
                "random": "Any point at random",
                "random-mistake": "Any point that needs an update",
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
                "positive": "predicts {plus}",
                "negative": "predicts {minus}",
                "skip": "is skipped",
            },
            needs={"model": ("linear", "kernel")},
        ),
    ] = "mistake"
    bias: Annotated[
        bool, Spec("Learn the {bias_word}", "When off, the {bias_word} stays at its start value", as_switch)
    ] = True
    max_epochs: Annotated[int, Spec("Epoch limit", "Stop after this many epochs", whole(1, MAX_STEPS))] = 1000
    seed: Annotated[int, Spec("Seed", "The same seed gives the same random draws", whole(0, 2**32 - 1))] = 0
    model: Annotated[
        str,
        Spec(
            "Model",
            "What kind of boundary is learned",
            choices={"linear": "One neuron", "kernel": "Kernel perceptron", "network": "Two-layer network"},
        ),
    ] = "linear"
    rule: Annotated[str, Spec("Rule", "How the weights learn from a point", choices=RULES, needs=_LINEAR)] = (
        "perceptron"
    )
    margin: Annotated[
        float,
        Spec(
            "{Margin}",
            "Above 0, update whenever {sign}·{s} is at most this, even if the point is right",
            as_non_negative,
            needs=_LINEAR | {"rule": ("perceptron",)},
        ),
    ] = 0.0
    batch: Annotated[
        bool,
        Spec(
            "Batch updates",
            "Keep the weights through an epoch, and apply the sum of its changes at its last step",
            as_switch,
            needs=_LINEAR | {"order": ("cyclic", "shuffle")},
        ),
    ] = False
    lift: Annotated[
        str | None,
        Spec(
            "Lift",
            "Extra features, made from the old ones, that let the boundary curve",
            choices={None: "None"} | LIFTS,
            needs=_LINEAR,
            none="none",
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
            as_positive,
            needs={"model": ("kernel",), "kernel": ("rbf",)},
        ),
    ] = 1.0
    degree: Annotated[
        int,
        Spec(
            "Degree",
            "The polynomial kernel is (1 + the dot product) to this power",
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
            as_switch,
            needs={"model": ("network",)},
        ),
    ] = True
    holdout: Annotated[
        float,
        Spec("Hold out", "The share of the points that is kept for testing and never trained on", as_share),
    ] = 0.0

    textbook: Annotated[
        str | None,
        Spec("Textbook", "Whose symbols, labels and tie rule to use", choices=TEXTBOOKS, none="none"),
    ] = None
    notation: Annotated[
        str, Spec("Notation", "Adjustments to the textbook, such as labels=0/1,rate=r", as_adjustments)
    ] = ""

    def changed(self, **values: Any) -> Settings:
        """These settings with some replaced, each checked. A value may be text as a user typed it.

        Unless they are given too, the tie rule follows a new textbook, and the rate a new rule.
        """
        if unknown := values.keys() - SPECS.keys():
            raise InputError(f"There is no setting “{min(unknown)}”. The settings are {', '.join(SPECS)}.")
        values = {name: SPECS[name].clean(value, name) for name, value in values.items()}
        new = msgspec.structs.replace(self, **values)
        tie = new.book.tie if "tie" not in values and self.tie == self.book.tie else new.tie
        eta = None if "eta" not in values and new.rule_type is not self.rule_type else new.eta
        adjusted(new.textbook, new.notation)  # refuses a clash of symbols
        return msgspec.structs.replace(new, tie=tie, eta=eta or new.default("eta"))

    def asked(self, **values: Any) -> Settings:
        """Like `changed`, but refuses a value that would have no effect."""
        settings = self.changed(**values)
        for name in values:
            if not settings.uses(name) and getattr(settings, name) != settings.default(name):
                needs = " and ".join(f"{key} {' or '.join(ok)}" for key, ok in SPECS[name].needs.items())
                raise InputError(f"{name} applies only with {needs}.")
        return settings

    def default(self, name: str) -> Any:
        """A setting's default, given this rule and textbook."""
        if name == "eta" and self.rule_type.curvature:
            return None
        return self.book.tie if name == "tie" else getattr(DEFAULTS, name)

    def unusual(self) -> list[str]:
        """The names of the settings that matter here and differ from their defaults."""
        return [name for name in SPECS if self.uses(name) and getattr(self, name) != self.default(name)]

    def uses(self, name: str) -> bool:
        """Whether a setting matters, given the others."""
        for other, allowed in SPECS[name].needs.items():  # noqa: SIM110 (asked very often)
            if getattr(self, other) not in allowed:
                return False
        return True

    def active(self, name: str) -> Any:
        """A setting's value if it matters, else its plain default."""
        return getattr(self if self.uses(name) else DEFAULTS, name)

    @property
    def fixed_eta(self) -> float:
        """The rate, for a model that does not choose its own."""
        assert self.eta is not None
        return self.eta

    @property
    def book(self) -> Textbook:
        """The textbook, with the user's adjustments."""
        return adjusted(self.textbook, self.notation)

    @property
    def rule_type(self) -> type[Rule]:
        """The class of the chosen rule."""
        return RULES[self.active("rule")]

    @property
    def may_skip_ties(self) -> bool:
        """False if a point on the line is updated on, whatever the tie rule."""
        return self.rule_type.mistake_driven and not self.active("margin")

    @property
    def tie_rule(self) -> str:
        """The tie rule in force."""
        tie: str = self.active("tie")
        return "mistake" if tie == "skip" and not self.may_skip_ties else tie

    def make_rule(self) -> Rule:
        """The chosen rule, with this margin and tie rule."""
        if margin := self.active("margin"):
            return self.rule_type(Fraction(as_decimal(margin)))
        return self.rule_type(0.0, spared_ties(self.tie_rule))

    def written_like(self, other: Settings) -> Settings:
        """These settings with the textbook and notation of the other."""
        return self.changed(textbook=other.textbook, notation=other.notation)


SPECS: dict[str, Spec] = {
    name: hint.__metadata__[0] for name, hint in typing.get_type_hints(Settings, include_extras=True).items()
}
DEFAULTS = Settings()
NOTATION_SETTINGS = ("textbook", "notation")
"""These belong to a whole document: its scenes and pins share them."""
