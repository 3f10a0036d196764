"""Settings in a few words, for telling runs apart."""

from collections.abc import Sequence

from perceptron_gui.core.analysis.comparison import differ_only_in_rate, groups
from perceptron_gui.core.analysis.many_runs import depends_on_seed
from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.numbers.exact import as_decimal, as_vector
from perceptron_gui.core.numbers.formatting import ON_SCREEN, counted, equals, show
from perceptron_gui.core.settings.settings import DEFAULTS, NOTATION_SETTINGS, SPECS, Settings
from perceptron_gui.core.text.linear_text import LinearText
from perceptron_gui.core.text.notation import Notation, notation_of
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run

_SWITCHES = {
    "bias": ("{bias_word} fixed", "{bias_word} learned"),
    "batch": ("point by point", "batch"),
    "scale_inputs": ("inputs unscaled", "inputs scaled"),
}


def describe(settings: Settings, name: str, notation: Notation) -> str:
    """One setting and its value, such as "η = 0.1"."""
    value, spec = getattr(settings, name), SPECS[name]
    match name, value:
        case "eta", None:
            return notation.fill("the default {rate}")
        case "eta", _:
            return f"{notation.book.rate} {equals(ON_SCREEN.number(as_decimal(value)))}"
        case "start", tuple():
            return f"start {notation.up_to(4).weights(as_vector(value))}"
        case "start", _:
            return f"{spec.titles[value].lower()} start"
        case "order", tuple():
            return "listed order"
        case "order", "cyclic":
            return "points in turn"
        case _ if name in _SWITCHES:
            return notation.fill(_SWITCHES[name][value])
        case "tie", _:
            return f"score 0 {notation.fill(spec.titles[settings.tie_rule])}"
        case "lift", _:
            return f"{value or 'no'} lift"
        case "margin", _:
            symbol = notation.book.margin
            return (
                f"margin {show(value)}"
                if symbol == "margin"
                else f"margin {symbol} {equals(ON_SCREEN.number(as_decimal(value)))}"
            )
        case "notation", _:
            return "adjusted notation"
        case "hidden", _:
            return counted(value, "hidden unit")
        case "rule" | "textbook", _:
            return spec.titles[value]
    if value in spec.choices:
        return spec.titles[value].lower()
    label = notation.fill(spec.label)
    return f"{label[0].lower()}{label[1:]} {show(value)}"


def conditions(frame: Frame, notation: Notation) -> str:
    """The rate in force, and the other settings that an audience could not tell from the picture."""
    settings = frame.settings.changed(eta=frame.eta)
    unusual = [
        name for name in settings.unusual() if name not in ("eta", "start", "seed", *NOTATION_SETTINGS)
    ]
    return ", ".join(describe(settings, name, notation) for name in ["eta", *unusual])


def run_names(variants: Sequence[Settings], notation: Notation) -> list[str]:
    """A name for each run, made of the settings in which they differ."""

    def differs(name: str) -> bool:
        if name == "eta" and all(settings.eta == settings.default(name) for settings in variants):
            return False
        return len({getattr(settings, name) for settings in variants}) > 1

    differing = sorted(filter(differs, SPECS), key=lambda name: name not in ("model", "rule"))

    def label(settings: Settings) -> str:
        used = [
            name
            for name in differing
            if settings.uses(name) and (name != "seed" or depends_on_seed(settings))
        ]
        return ", ".join(describe(settings, name, notation) for name in used or ["eta"])

    return list(map(label, variants))


def shared_lines(frames: Sequence[Frame], notation: Notation) -> str:
    """Which runs share a line, and why."""
    names, sentences = run_names([frame.settings for frame in frames], notation), []
    for group in groups(frames):
        variants = [frames[index].settings for index in group]
        if len(set(variants)) == 1 or not any((frames[group[0]].classifier.exact or ())[1:]):
            continue
        if differ_only_in_rate(variants):
            why = notation.fill("from zero, {rate} only scales the weights, so every mistake is the same")
        else:
            why = "their weights are multiples of one another"
        sentences.append(
            f"One line serves {' and '.join(dict.fromkeys(names[index] for index in group))}: {why}."
        )
    return " ".join(sentences)


def textbook_sample(name: str | None) -> str:
    """A textbook's update and labels, by which a reader can tell whether it is like their own."""
    settings = DEFAULTS.changed(textbook=name)
    text = LinearText(Run(Experiment.of(Dataset([], []), settings)).frame(0), notation_of(settings))
    return f"{text.weights_formula}, labels {settings.book.labels}"
