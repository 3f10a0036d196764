"""The scenes as thumbnails: to go to one, and to drag one to another place."""

import contextlib
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QMouseEvent, QPainter, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from perceptron_gui.core.document.scene import Document, Scene, scenes_differ
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.session import scene_edits
from perceptron_gui.session.session import Session
from perceptron_gui.session.worker import Task
from perceptron_gui.ui.plots.guard import guarded
from perceptron_gui.ui.theme import LIGHT, Theme, plain_tip
from perceptron_gui.ui.widgets.controls import finish_typing
lazy from perceptron_gui.ui.slides.still import Still

_DRAWN_AT = QSize(512, 384)
_QUIET_MS = 250  # thumbnails wait for a pause in the editing


class SceneStrip(QListWidget):
    """A column, a row or a grid of thumbnails. Only those in sight are drawn, in the background."""

    def __init__(
        self, session: Session, go: Callable[[int], object], across: bool = False, grid: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("scenes")
        self.setAccessibleName("Scenes")
        self._session, self._go, self._theme = session, go, LIGHT
        self._scenes: tuple[Scene, ...] = ()
        self._drawn: list[tuple[Scene, QIcon] | None] = []
        self._drawing: Task | None = None
        self._gesture: object = None
        size = QSize(148, 111) if grid else QSize(112, 84)
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setFlow(QListView.Flow.LeftToRight if across or grid else QListView.Flow.TopToBottom)
        self.setWrapping(grid)
        self.setWordWrap(False)
        self.setIconSize(size)
        self.setGridSize(cell := size + QSize(18, 30))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if across:
            self.setFixedHeight(cell.height() + 14)
        else:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if not (across or grid):
            self.setFixedWidth(cell.width() + 12)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self.draw_thumbnails)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.valueChanged.connect(lambda: self._quiet.start())

    def refresh(self, theme: Theme) -> None:
        """List the scenes, and mark the open one."""
        document = self._session.editor.document
        if theme != self._theme:
            self._theme, self._scenes, self._drawn = theme, (), []
        if len(document.scenes) != len(self._scenes) or any(
            map(_look_unlike, document.scenes, self._scenes, strict=True)
        ):
            self._list(document.scenes)
        self._scenes = document.scenes
        if self.currentRow() != document.current:
            self.setCurrentRow(document.current)
            hint = self.ScrollHint.EnsureVisible if self._gesture else self.ScrollHint.PositionAtCenter
            self.scrollToItem(self.currentItem(), hint)  # nothing must move from under the pointer

    def _list(self, scenes: tuple[Scene, ...]) -> None:
        """A scene that has moved keeps its thumbnail. One that was edited keeps it until the new is ready."""
        kept = {id(scene): drawn for scene, drawn in zip(self._scenes, self._drawn, strict=True)}
        same_places = self._drawn if len(scenes) == len(self._scenes) else [None] * len(scenes)
        self._drawn = [kept.get(id(scene), old) for scene, old in zip(scenes, same_places, strict=True)]
        self._scenes, blank = scenes, self._icon(QPixmap())
        while self.count() > len(scenes):
            self.takeItem(len(scenes))
        for row, (scene, drawn) in enumerate(zip(scenes, self._drawn, strict=True)):
            item = self.item(row) or QListWidgetItem(self)
            item.setText(f"{row + 1}  {' '.join(scene.title[:80].split())}")
            item.setToolTip(plain_tip(scene.title[:200]))
            item.setIcon(drawn[1] if drawn else blank)
            item.setSizeHint(self.gridSize() - QSize(6, 4))
        self._session.worker.cancel(self._drawing)
        self._quiet.start()

    def _icon(self, picture: QPixmap) -> QIcon:
        framed = QPixmap(self.iconSize() * 2)
        framed.fill(self._theme.colour("edge"))
        inside = framed.rect().adjusted(2, 2, -2, -2)
        with QPainter(framed) as painter:
            painter.fillRect(inside, self._theme.colour("paper"))
            if not picture.isNull():
                painter.drawPixmap(
                    inside, picture.scaled(inside.size(), mode=Qt.TransformationMode.SmoothTransformation)
                )
        icon = QIcon(framed)
        icon.addPixmap(framed, QIcon.Mode.Selected)
        return icon

    def _is_due(self, row: int) -> bool:
        drawn = self._drawn[row]
        in_sight = self.visualItemRect(self.item(row)).intersects(self.viewport().rect())
        return in_sight and (drawn is None or _look_unlike(drawn[0], self._scenes[row]))

    def draw_thumbnails(self) -> None:
        """Begin on those that are in sight and out of date."""
        self._session.worker.cancel(self._drawing)
        if self.isVisible() and (rows := list(filter(self._is_due, range(self.count())))):
            self._drawing = self._session.worker.start(self._draw(rows), lambda _: None, at_once=0)

    def _draw(self, rows: list[int]) -> Job[None]:
        with contextlib.closing(Still.for_hall(_DRAWN_AT, self._theme)) as still:
            for row in rows:
                picture, scene = QPixmap(), self._scenes[row]
                with contextlib.suppress(InputError):  # the scene says what is wrong when it is opened
                    yield from still.open(Document((scene,)), "question")
                    yield None
                    picture = QPixmap.fromImage(still.image())
                self._drawn[row] = scene, (icon := self._icon(picture))
                self.item(row).setIcon(icon)
                yield None

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """More thumbnails may have come into sight."""
        super().resizeEvent(event)
        self._quiet.start()

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        """Bring the open scene into sight."""
        super().showEvent(event)
        self.scrollToItem(self.currentItem(), self.ScrollHint.PositionAtCenter)
        self._quiet.start()

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Go to the scene under the pointer."""
        row = self.indexAt(event.position().toPoint()).row()
        self._gesture = object() if row >= 0 and not self._session.presenting else None
        if row >= 0:
            finish_typing(self)
            self._go(row)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """The scene that is being dragged takes the place of the one under the pointer."""
        row = self.indexAt(event.position().toPoint()).row()
        if self._gesture and event.buttons() and row not in (-1, self.currentRow()):
            scene_edits.move_scene(self._session, row, self._gesture)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """End the drag."""
        self._gesture = None


def _look_unlike(one: Scene, other: Scene) -> bool:
    return scenes_differ(one, other, views=True)
