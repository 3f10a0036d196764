"""What a slide says beside the plot, of its own accord."""

from collections.abc import Iterator

from perceptron_gui.session import analyses
from perceptron_gui.session.session import Session
from perceptron_gui.ui.scene import wording
from perceptron_gui.ui.widgets.prose import Paragraph


def explanation(session: Session) -> Iterator[Paragraph]:
    """The verdict and its evidence, the arithmetic and the read-outs, as far as each is on show.

    A scene that holds back an answer draws its own conclusions, so none is given ahead of it.
    """
    tab, told = session.view.tab, wording.verdict(session)
    found = analyses.verdict(session) if told else None
    if told:
        yield told
    if tab == "proof" and session.view.why != "proof":  # an answer has its own words
        return
    if told and session.shows("proof"):
        yield from wording.proof(session)
    if found and not found.separable and session.shows("inequalities"):
        yield from wording.inequalities(session)
    if found and found.separable and tab == "proof":
        yield from wording.widest_line(session) if session.scene.answer else wording.guarantee(session)
    if tab == "step" and (session.frame.step or not session.scene.has_text):
        yield from wording.algorithm(session)
        yield from wording.arithmetic(session)
    if not session.scene.answer and (session.cursor.at_an_ending or not session.scene.has_text):
        yield from wording.coincidences(session)
    if session.frame.step or not session.scene.has_text:
        yield from wording.readouts(session)
    yield from wording.probe(session)
