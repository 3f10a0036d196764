"""Help that works offline: the manual and the key sheet."""

import html
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QPalette,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from perceptron_gui.core.text.notation import Notation
from perceptron_gui.files.bundled import manual
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.plots.pointer import CONTROL
from perceptron_gui.ui.widgets.actions import Command
from perceptron_gui.ui.widgets.controls import Button
from perceptron_gui.ui.widgets.layout import row

_MOUSE = {
    "Click": "Place a point, or select one",
    "Right-click": "Place a {minus}; on a point, its menu",
    "Drag": "A point, the line or the arrow's tip; or pan",
    f"{CONTROL}+drag": "Select many",
    "Wheel, pinch": "Zoom",
    "Two fingers": "Pan",
}


class _Browser(QTextBrowser):
    @guarded
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """A picture is made as wide as the page. Qt would cut it off, or shrink it coarsely."""
        content = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not content:
            return content
        ratio, how = self.devicePixelRatio(), Qt.TransformationMode.SmoothTransformation
        picture = QImage.fromData(content).scaledToWidth(round((self.window().width() - 90) * ratio), how)
        picture.setDevicePixelRatio(ratio)
        return picture


def _reader(parent: QWidget, title: str) -> tuple[QVBoxLayout, QTextBrowser]:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(QSize(820, 660).boundedTo(parent.screen().availableSize() * 0.92))
    browser = _Browser()
    browser.setAccessibleName(title)
    browser.document().setDocumentMargin(18)
    layout = QVBoxLayout(dialog)
    layout.addWidget(browser)
    dialog.show()
    return layout, browser


def _space_out(browser: QTextBrowser) -> None:
    """Qt sets Markdown with no room between paragraphs."""
    cursor = QTextCursor(browser.document())
    cursor.select(QTextCursor.SelectionType.Document)
    airy = QTextBlockFormat()
    airy.setLineHeight(5, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    cursor.mergeBlockFormat(airy)


def show_guide(parent: QWidget) -> None:
    """Open the user guide in a window. Only links to local pages are followed."""
    palette = QGuiApplication.palette()  # Markdown takes the colour of its links from here
    palette.setColor(QPalette.ColorRole.Link, parent.palette().link().color())
    QGuiApplication.setPalette(palette)
    layout, browser = _reader(parent, "User guide")
    browser.sourceChanged.connect(lambda: _space_out(browser))
    browser.setOpenLinks(False)
    browser.anchorClicked.connect(
        lambda url: browser.setSource(url) if url.scheme() in ("", "file") else None
    )
    browser.setSource(QUrl.fromLocalFile(manual("guide.md")))
    layout.addLayout(row(Button("‹ Previous page", "Go back", browser.backward), None))


def show_keys(
    parent: QWidget, commands: Mapping[str, Command], notation: Notation, mouse: Mapping[str, str] = _MOUSE
) -> None:
    """Open a sheet of what the mouse does, and of each command's key."""
    keys = {**mouse, **{each.key_text: each.plain for each in commands.values() if each.keys and each.text}}
    cells = [
        f"<td><b>{html.escape(key)}</b></td><td>{html.escape(notation.fill(text))}</td>"
        for key, text in keys.items()
    ]
    half = (len(cells) + 1) // 2
    rows = "".join(
        f"<tr>{left}{right}</tr>" for left, right in zip(cells[:half], [*cells[half:], ""], strict=False)
    )
    browser = _reader(parent, "Keys")[1]
    browser.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    browser.setStyleSheet("font-size: 12px")
    browser.setHtml(f'<table width="100%" cellpadding="2">{rows}</table>')
