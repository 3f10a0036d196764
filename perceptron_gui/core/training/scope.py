"""What a claim about the points takes in. Its sentence is made from this, so it cannot say more."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scope:
    """Which boundaries are allowed, and which points they must get right."""

    dimension: int
    lift: str | None = None
    fixed_bias: float | None = None
    """The value that the bias is held at, or None if it is learned."""
    tie: str = "mistake"
    training_only: bool = False
    """Whether some points are held out, and so left out of the claim."""
    binds_model: bool = True
    """False for a model that can draw other boundaries than these."""
