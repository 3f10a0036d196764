"""The names of the layouts, for choosing among them."""

from perceptron_gui.session.session import Session
from perceptron_gui.ui.side_views.catalogue import SIDE_VIEWS, WHY_VIEWS


def layout_titles(session: Session) -> dict[str, str]:
    """Each layout that suits the open scene, by name."""
    own, fill = session.scene.layout, session.notation.fill
    return {
        "text": "Text alone",
        "plot": "The plot",
        "arithmetic": "The arithmetic",
        "proof": "The proof, or the widest line",
        "runs": "The runs and their accuracies",
        **{name: side.title for name, side in SIDE_VIEWS.items() if name == own or side.applies(session)},
        **{name: f"Why: {fill(side.title)}" for name, side in WHY_VIEWS.items()},
        "argument": f"Why: {WHY_VIEWS['convergence'].title}, line by line",
    }
