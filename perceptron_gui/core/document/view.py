"""How a scene is shown."""

from typing import Annotated, Any, Literal, get_args

import msgspec

from perceptron_gui.core.numbers.arrays import Box

MAX_RUNS = 5_000
FARTHEST, NARROWEST = 1e15, 1e-12  # the camera's range; the second is relative to its distance from 0

type Place = Annotated[float, msgspec.Meta(ge=-FARTHEST, le=FARTHEST)]
type Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
type Side = Literal["neuron", "bars", "weights", "3d", "hidden", "many", "table", "truth"]
type Question = Literal["proof", "update", "bias", "convergence", "rate", "loss", "mistakes"]
ARGUMENT_LINES = 4
type Shown = Literal[
    "verdict", "proof", "inequalities", "hulls", "fixes", "loop", "widest", "break+", "break-",
    "pocket", "averaged", "best", "heat", "loss", "given", "algorithm",
]  # fmt: skip
PICTURES: tuple[str, ...] = (*get_args(Question.__value__)[1:], *get_args(Side.__value__))
"""The answers of the Why tab, and the side views."""
_TABS = {"text": "points", "plot": "points", "arithmetic": "step", "runs": "compare"}
LAYOUTS: tuple[str, ...] = (*_TABS, "proof", "argument", *PICTURES)
"""What a slide holds: text alone, the plot with the text, or the plot with one of the others beside it."""
BESIDE = LAYOUTS[2:]
type Omitted = Literal["tint", "line", "arrow", "rings", "labels", "counters"]
OMISSIBLE: tuple[Omitted, ...] = get_args(Omitted.__value__)


def usable_camera(box: Box) -> bool:
    """Whether a box is near enough to the origin, and large enough, to be drawn in floats."""
    left, bottom, right, top = box
    far = max(map(abs, box))
    return far <= FARTHEST and min(right - left, top - bottom) > max(NARROWEST * far, 1e-100)


class View(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a scene is shown. None of it affects the run, and changing it is not an edit."""

    camera: tuple[Place, Place, Place, Place] = (-2.5, -2.0, 5.5, 3.0)
    axes: tuple[Count, Count] = (0, 1)
    along_weights: bool = False
    stretch: bool = False
    """Whether the camera's box fills the plot, with a scale of its own on each axis."""
    depth: Place | None = None
    """With three features: where the plot cuts the one that it leaves out. None is at its mean."""
    tool: Literal["points", "spray", "erase"] = "points"
    snap: Literal["auto", "1", "0.5", "off"] = "auto"
    shown: tuple[Shown, ...] = ("verdict",)
    omitted: tuple[Omitted, ...] = ()
    """The usual parts of the picture that are left out."""
    probe: tuple[Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)], ...] | None = None
    tab: Literal["step", "points", "proof", "compare", "views"] = "step"
    side: Side = "neuron"
    why: Question = "proof"
    line: Annotated[int, msgspec.Meta(ge=0, le=ARGUMENT_LINES)] = 0
    """Which line of the convergence argument is on show, from 1; or 0 for the whole of it in brief."""
    timeline: Literal["accuracy", "updates", "loss"] = "accuracy"
    speed: Annotated[float, msgspec.Meta(ge=0.1, le=1e7)] = 8.0
    live: bool = False
    turn: tuple[Place, Place] | None = None
    """The 3-D view's angles in degrees, or None for those that show the separation best."""
    weight_axes: Literal["w1 w2", "bias w1", "bias w2"] = "w1 w2"
    runs: Annotated[int, msgspec.Meta(ge=2, le=MAX_RUNS)] = 200

    def but(self, **changes: Any) -> View:
        """The same view with some fields replaced."""
        return msgspec.structs.replace(self, **changes)

    def asks_for(self, name: str) -> bool:
        """Whether something is in `shown`, or comes with the open tab."""
        evidence = name in ("proof", "widest") and self.tab == self.why == "proof" and "verdict" in self.shown
        return evidence or name in self.shown

    @property
    def classifies_probe(self) -> bool:
        """Whether there is a probe, and a boundary or a tint to say which side it is on."""
        return self.probe is not None and not {"line", "tint"} <= {*self.omitted}

    @property
    def layout(self) -> str:
        """The one of `LAYOUTS` that shows what the open tab does."""
        if self.tab != "proof":
            return self.side if self.tab == "views" else {tab: name for name, tab in _TABS.items()}[self.tab]
        if self.why == "proof":
            return "proof" if "verdict" in self.shown else "plot"
        return "argument" if self.why == "convergence" and self.line else self.why

    def with_layout(self, name: str) -> View:
        """The same view with the tab open that shows one of `LAYOUTS`."""
        if name in _TABS:
            return self.but(tab=_TABS[name])
        if name in get_args(Side.__value__):
            return self.but(tab="views", side=name)
        if name == "argument":
            return self.but(tab="proof", why="convergence", line=1)
        return (self.showing("verdict") if name == "proof" else self).but(tab="proof", why=name, line=0)

    def omitting(self, *names: Omitted, on: bool = True) -> View:
        """The same view with some parts left out, or put back."""
        omitted = {*self.omitted, *names} if on else {*self.omitted} - {*names}
        return self.but(omitted=tuple(sorted(omitted)))

    def showing(self, name: str, on: bool = True) -> View:
        """The same view with a name added to `shown`, or taken out of it."""
        return self.but(shown=tuple(sorted({*self.shown, name} if on else {*self.shown} - {name})))
