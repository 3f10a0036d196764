"""Naming, styling and arranging widgets."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)


def named(widget: QWidget, name: str, tip: str) -> None:
    """Give a widget its name for screen readers, and its tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tip)


def read_as(widget: QWidget, text: str) -> None:
    """Give a widget the text that a screen reader says for it; at once, if it has the keyboard."""
    if text != widget.accessibleDescription():
        widget.setAccessibleDescription(text)
        if widget.hasFocus() and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def set_role(widget: QWidget, role: str) -> None:
    """Choose among the looks that the theme gives this kind of widget."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def keep_room(widget: QWidget) -> None:
    """Have a widget keep its place in the layout while it is hidden."""
    (policy := widget.sizePolicy()).setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Always plain text, whatever a user has called their classes."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def row(*parts: QWidget | None, spacing: int = 6) -> QBoxLayout:
    """Side by side; None is the room that is left over."""
    layout = QHBoxLayout()
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(part, int(isinstance(part, QLineEdit | QComboBox | QSlider)))
    return layout


def column(owner: QWidget, spacing: int = 0, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QBoxLayout:
    """Give a widget a layout that runs from top to bottom, and return the layout."""
    layout = QVBoxLayout(owner)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    return layout


class Surface(QWidget):
    """A plain widget with the background that the theme gives to that name."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


def tool_button(text: str = "", checkable: bool = False) -> QToolButton:
    """A click leaves the keyboard where it was, so that the arrows and Space go on driving the run."""
    button = QToolButton()
    button.setText(text)
    button.setCheckable(checkable)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _reading_order(one: QWidget, other: QWidget) -> int:
    a, b = one.geometry(), other.geometry()
    return a.left() - b.left() if a.top() <= b.bottom() and b.top() <= a.bottom() else a.top() - b.top()


def tab_stops(widget: QWidget) -> list[QWidget]:
    """The controls in sight that Tab stops at, in reading order. Qt's own order is that of their making."""
    inside = [
        each
        for each in widget.children()
        if isinstance(each, QWidget) and each.isVisible() and not each.isWindow()
    ]
    inside.sort(key=functools.cmp_to_key(_reading_order))
    takes_tab = (
        widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        and widget.isEnabled()
        and not widget.focusProxy()
    )
    return [widget] * bool(takes_tab) + [stop for each in inside for stop in tab_stops(each)]


def scroll_into_view(widget: QWidget) -> None:
    """Have the scroll area that holds a widget show as much of it as it can."""
    for area in widget.window().findChildren(QScrollArea):
        if area.isAncestorOf(widget):
            area.ensureWidgetVisible(widget, 0, 4)
