"""The strip above the plot that says which two of several features are on it."""

from functools import partial

from perceptron_gui.core.document.camera import fitted_to
from perceptron_gui.core.document.projection import project
from perceptron_gui.core.document.view import View
from perceptron_gui.core.numbers.formatting import in_full
from perceptron_gui.core.settings.checks import as_number
from perceptron_gui.session.session import Session
from perceptron_gui.ui.widgets.controls import CheckBox, Choice, ErrorLabel, Field
from perceptron_gui.ui.widgets.layout import Surface, column, label, row


class FeatureStrip(Surface):
    """The features across and up, where the plot cuts a third, and the view along the weights."""

    def __init__(self, session: Session) -> None:
        super().__init__("strip")
        self._session, self._error = session, ErrorLabel()

        def features() -> dict[int, str]:
            return dict(enumerate(session.notation.features(session.data)))

        self._across, self._up = (
            Choice(
                name,
                tip,
                features,
                partial(lambda axis: session.view.axes[axis], axis),
                partial(self._set, axis),
            )
            for axis, (name, tip) in enumerate(
                [("Across", "The feature along the bottom"), ("Up", "The feature up the side")]
            )
        )
        tip = "Where the plot cuts the third feature. New points get this value. Clear it for the mean"
        self._third, self._depth = (
            label(),
            Field("Depth", tip, self._depth_text, self._set_depth, self._error),
        )
        self._depth.setMaximumWidth(64)
        self._along = CheckBox(
            "Along the weights",
            "Lay the points out by their distance from the boundary, which is then exact",
            lambda: session.view.along_weights,
            lambda on: self._look(session.view.but(along_weights=on)),
        )
        layout = column(self, 2, (12, 5, 10, 6))
        layout.addLayout(
            row(label("Across"), self._across, label("Up"), self._up, self._third, self._depth, self._along)
        )
        layout.addWidget(self._error)

    @property
    def _left_out(self) -> int:
        return 3 - sum(self._session.view.axes)

    def _depth_text(self) -> str:
        return (
            in_full(self._session.projection.anchor[self._left_out])
            if self._session.data.dimension == 3
            else ""
        )

    def _set_depth(self, text: str) -> None:
        depth = as_number(text, "The depth") if text.strip() else None
        self._session.editor.look(self._session.view.but(depth=depth))

    def _set(self, axis: int, feature: int) -> None:
        old = self._session.view.axes
        pair = feature, old[axis] if feature == old[1 - axis] else old[1 - axis]
        self._look(self._session.view.but(axes=pair[::-1] if axis else pair))

    def _look(self, view: View) -> None:
        frame = self._session.frame
        self._session.editor.look(fitted_to(view, project(frame.data, view, frame.classifier).extent))

    def refresh(self) -> None:
        """Show the chosen axes. With the usual axes and at most two features, hide the strip."""
        view, data = self._session.view, self._session.data
        self.setVisible(data.dimension > 2 or view.along_weights or view.axes != (0, 1))
        if not self.isHidden():
            self._across.setEnabled(not view.along_weights)
            for part in (self._third, self._depth):
                part.setVisible(cut := data.dimension == 3 and not view.along_weights)
            self._third.setText(
                f"at {self._session.notation.plain_features(3)[self._left_out]} =" if cut else ""
            )
            for control in (self._across, self._up, self._depth, self._along):
                control.refresh()
