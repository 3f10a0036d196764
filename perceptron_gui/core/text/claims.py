"""Claims about lines and points. Each is made from a `Scope`, so it cannot say more than was proved."""

from perceptron_gui.core.analysis.ways_out import Trial
from perceptron_gui.core.models.classifier import Classifier
from perceptron_gui.core.numbers.exact import sign
from perceptron_gui.core.numbers.formatting import counted, show
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.training.scope import Scope


def point_noun(scope: Scope) -> str:
    """What to call a point that a claim is about."""
    return "training point" if scope.training_only else "point"


def boundary_noun(scope: Scope, notation: Notation) -> str:
    """The kind of boundary that a claim is about, such as "line through the origin"."""
    if scope.lift:
        noun = "curve" if scope.dimension == 2 else "lifted boundary"
    elif scope.binds_model:
        noun = {1: "threshold", 2: "line"}.get(scope.dimension, "plane")
    else:
        noun = {1: "single threshold", 2: "straight line"}.get(scope.dimension, "flat plane")
    if scope.fixed_bias is None:
        return noun
    if not scope.fixed_bias:
        return f"{noun} through the origin"
    return notation.fill(
        "{noun} with {bias_word} {value}", noun=noun, value=show(notation.bias_value(scope.fixed_bias))
    )


def verdict_claim(separable: bool, scope: Scope, notation: Notation) -> str:
    """The verdict in a few words."""
    task = "separate the training points" if scope.training_only else "do it"
    article = "A" if separable else "No such" if scope.lift else "No"
    return f"{article} {boundary_noun(scope, notation)} can {task}"


def why_no_boundary(classifier: Classifier, notation: Notation) -> str | None:
    """Why a classifier has no boundary to draw; None if it has one."""
    weights = classifier.exact or classifier.weights.tolist()
    if any(weights[1:]):
        return None
    if not weights[0]:
        return "All weights are 0, so there is no boundary"
    return notation.fill(
        "Only a {bias_word}: class {label} everywhere, so no boundary", label=notation.label(sign(weights[0]))
    )


def trial_claim(trial: Trial, notation: Notation) -> str:
    """Whether a way out works on the points, in a few words."""
    if trial.first is None:
        return "Not possible for these points"
    if trial.first.model.linear:
        return verdict_claim(trial.works, trial.first.scope, notation)
    if trial.updates is None:
        return "Did not converge in a short trial"
    hidden = trial.first.settings.hidden
    who = f"{counted(hidden, 'unit')}: converges" if trial.first.settings.uses("hidden") else "Converges"
    return f"{who} after {counted(trial.updates, 'update')}"
