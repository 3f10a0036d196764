"""Why the perceptron must stop: Novikoff's argument, in brief or a line at a time."""

import math
from dataclasses import dataclass

import numpy as np

from perceptron_gui.core.analysis.max_margin import WORKING, MaxMargin
from perceptron_gui.core.analysis.novikoff import Bound, Ceiling, Obstacle
from perceptron_gui.core.numbers.formatting import EVERY_DIGIT, TIMES, Number, Precision, equals
from perceptron_gui.core.text.bound_text import most_updates
from perceptron_gui.core.text.claims import boundary_noun
from perceptron_gui.core.text.notation import Notation
from perceptron_gui.core.text.why.explanation import Explanation, symbols
from perceptron_gui.core.training.frame import Frame


@dataclass(frozen=True)
class Argument:
    """The argument for the run that has reached a frame, counted from the start of its stage."""

    frame: Frame
    notation: Notation
    given: bool = False
    """Whether the start weights stand in for u, in which case the frame is the end of a run from zero."""

    def fill(self, template: str, **values: object) -> str:
        """A template with the notation's symbols, and those of the argument."""
        frame, names = self.frame, symbols(self.frame, self.notation)
        start, growth = f"{names['W']}⁽⁰⁾", f"{names['step2']}R²"
        if frame.rule.margin:
            growth += f" + 2{TIMES * (frame.step_factor > 1)}{names['step']}m"
        if self._from_zero:
            floor, roof = (
                f"k·{names['step']}γ",
                f"√(k({growth}))" if frame.rule.margin else f"{names['step']}R√k",
            )
        else:
            floor, roof = f"{start}·u + k·{names['step']}γ", f"√(‖{start}‖² + k({growth}))"
        return self.notation.fill(
            template, **names, start=start, growth=growth, floor=floor, ceiling=roof, **values
        )

    @property
    def _from_zero(self) -> bool:
        return not self.frame.stage_start.weights.any()

    @property
    def updates(self) -> int:
        """k, at the frame."""
        return self.frame.updates - self.frame.stage_start.updates

    def _is(self, value: Number) -> str:
        return equals(self.notation.measurement(value))

    def _counting(self) -> str:
        """Defines k, and the start if it is not zero."""
        if self.frame.stage_start.step:
            return (
                self.fill("k updates from the weights {start} at the last edit")
                if not self._from_zero
                else "k updates since the last edit"
            )
        return "k updates from zero" if self._from_zero else self.fill("k updates from the start {start}")

    def _about_u(self, bound: Bound) -> str:
        which = (
            "your start weights, scaled to length 1, for another run that begins at zero"
            if self.given
            else "the weights of length 1 that separate best"
        )
        return self.fill(
            "Let u be {which}: they give every {point} a score of at least γ {gamma} on its own side.",
            which=which,
            gamma=self._is(bound.gamma),
        )

    def _about_radius(self, ceiling: Ceiling) -> str:
        margin = (
            f" The rule's margin is m {self._is(self.frame.rule.margin)}." if self.frame.rule.margin else ""
        )
        return (
            self.fill(
                "No {point}, written as {X}, is longer than R {radius}.{lifted}",
                radius=self._is(ceiling.radius),
            )
            + margin
        )

    def _gains(self, bound: Bound) -> str:
        return self.fill("at least {step}γ {gain}", gain=self._is(bound.floor.gain))

    def _grows(self, ceiling: Ceiling) -> str:
        return self.fill("at most {growth} {amount}", amount=self._is(ceiling.growth))

    def _chain(self, bound: Bound) -> str:
        plain = self._from_zero and not self.frame.rule.margin
        chain = self.fill("{floor} ≤ {W}·u ≤ ‖{W}‖ ≤ {ceiling},  ")
        return (
            f"{chain}{'so  k ≤ (R/γ)²' if plain else 'which meet at  k'} "
            f"{equals(most_updates(bound, self.notation))}"
        )

    def in_brief(self, bound: Bound) -> Explanation:
        """The whole argument."""
        gains, grows = self._gains(bound), self._grows(bound.ceiling)
        words = self.fill(
            "{u} {radius} Each update adds {gains} to {W}·u, the reach of the weights {W} along u, but "
            "{grows} to ‖{W}‖², their squared length, so over {counting} a floor meets a ceiling, and "
            "the updates must end.",
            u=self._about_u(bound),
            radius=self._about_radius(bound.ceiling),
            gains=gains,
            grows=grows,
            counting=self._counting(),
        )
        gist = self.fill(
            "Each update adds {gains} to {W}·u, but {grows} to ‖{W}‖². So a floor meets a ceiling, and the "
            "updates must end.",
            gains=gains,
            grows=grows,
        )
        return Explanation(words, self._chain(bound), (gains, grows), gist)

    def line(self, number: int, bound: Bound, widest: MaxMargin | None) -> Explanation:
        """One of the four lines: u and γ, the floor, the ceiling, and where they meet."""
        along, length = float(self.frame.weights @ np.array(bound.direction)), math.hypot(*self.frame.weights)
        along *= abs(along) > 1e-12 * length  # less is rounding noise
        now, gains = f"At k = {self.updates:,}:  ", self._gains(bound)
        if number == 1:
            words = self.fill(
                "{u} {gamma} We follow how far the run's weights {W} reach along u: {W}·u.",
                u=self._about_u(bound),
                gamma=self._gamma_and_margin(widest),
            )
            return Explanation(
                words,
                f"u {equals(self.notation.at(self._few_digits).weights(bound.direction))}",
                gist=self.fill("{u} We follow {W}·u.", u=self._about_u(bound)),
            )
        if number == 2:
            ending = self.fill(
                "{gains} further along u. So after {counting}, {W}·u is at least {floor}: the floor.",
                gains=gains,
                counting=self._counting(),
            )
            words = self.fill(
                "An update adds {step}·{sign}·{X} to the weights, for a point {x} with label {y}. By the "
                "choice of u, that takes them {ending}",
                ending=ending,
            )
            floor = self.notation.measurement(bound.floor.along + self.updates * bound.floor.gain)
            return Explanation(
                words,
                now + self.fill("{W}·u {along},  floor {least}", along=self._is(along), least=equals(floor)),
                (gains,),
                f"Each update takes the weights {ending}",
            )
        if number == 3:
            return self._ceiling_line(bound.ceiling)
        words = self.fill(
            "As u has length 1, {W}·u cannot be more than the length ‖{W}‖. So the floor can never pass the "
            "ceiling; but it rises like k, and the ceiling only like √k. The angle to u is squeezed "
            "towards 0°, until there is no room for another update."
        )
        gist = self.fill(
            "{W}·u can never be more than ‖{W}‖. But the floor rises like k, and the ceiling only like √k. "
            "Where they meet, there is no room for another update."
        )
        return Explanation(words, self._chain(bound), gist=gist)

    @property
    def _few_digits(self) -> Precision:
        return (
            self.notation.precision if self.notation.precision is EVERY_DIGIT else Precision(4, 3, entries=5)
        )

    def _gamma_and_margin(self, widest: MaxMargin | None) -> str:
        if widest is None:
            return ""
        noun, margin = (
            boundary_noun(self.frame.scope, self.notation),
            self.notation.measurement(widest.margin),
        )
        space = " in the lifted space" * bool(self.frame.scope.lift)
        if self.frame.settings.bias:
            template = (
                "γ is a score, with the {bias_word} counted in u's length; so it is never more than the "
                "widest {noun}'s margin{space}, {width}, which is a distance."
            )
        else:
            template = (
                "With no {bias_word}, γ is "
                + "at most " * self.given
                + "the margin of the widest {noun}{space}, {width}."
            )
        return self.notation.fill(template, noun=noun, space=space, width=margin)

    def _ceiling_line(self, ceiling: Ceiling) -> Explanation:
        grows, limit = self._grows(ceiling), "m" if self.frame.rule.margin else "0"
        words = self.fill(
            "{radius} An update adds {twice}·{ys} + {step2}‖{X}‖² to the squared length of the weights {W}, "
            "and comes only when the point's signed score {ys} is at most {limit}. So it adds {grows}, and "
            "after {counting} the length ‖{W}‖ is at most {ceiling}: the ceiling.",
            radius=self._about_radius(ceiling),
            twice=f"{2 * self.frame.step_factor}{self.notation.book.rate}",
            limit=limit,
            grows=grows,
            counting=self._counting(),
        )
        most = self.notation.measurement(WORKING.sqrt(ceiling.squared + self.updates * ceiling.growth))
        formula = self.fill(
            "At k = {k}:  ‖{W}‖ {length},  ceiling {most}",
            k=f"{self.updates:,}",
            length=self._is(math.hypot(*self.frame.weights)),
            most=equals(most),
        )
        gist = self.fill(
            "{radius} Each update adds {grows} to ‖{W}‖². So ‖{W}‖ is at most {ceiling}: the ceiling.",
            radius=self._about_radius(ceiling),
            grows=grows,
        )
        return Explanation(words, formula, ("", grows), gist)

    def without_floor(self, ceiling: Ceiling, obstacle: Obstacle) -> Explanation:
        """For points that no weights separate with room to spare."""
        grows, cause = self._grows(ceiling), " with room to spare" * (obstacle is Obstacle.NO_MARGIN)
        words = self.fill(
            "No weights separate these {point}s{cause}, so the theorem does not apply: there is nothing to "
            "move towards, and no floor. {radius} Each update still adds {grows} to the squared length of "
            "the weights {W}, but over {counting} that ceiling alone forces no end.",
            cause=cause,
            radius=self._about_radius(ceiling),
            grows=grows,
            counting=self._counting(),
        )
        gist = self.fill(
            "No weights separate these {point}s{cause}, so there is no floor. The ceiling alone "
            "forces no end.",
            cause=cause,
        )
        return Explanation(words, self._ceiling_line(ceiling).formula, ("no floor", grows), gist)
