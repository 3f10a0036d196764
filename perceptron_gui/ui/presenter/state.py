"""What a speaker has switched on, and what outlasts a break in the lecture."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from PySide6.QtCore import QSize
from PySide6.QtGui import QPolygonF

from perceptron_gui.core.document.scene import Document, scenes_differ
from perceptron_gui.session.clicker import Position
from perceptron_gui.session.history import History


@dataclass
class Switches:
    """Both windows show these."""

    tool: Literal["pointer", "pen", "edit"] = "pointer"
    blank: bool = False
    board: bool = False
    """An empty page to write on, in place of the slide."""
    panel: Literal["what-if", "scenes"] | None = None


@dataclass
class Lecture:
    """One lecture from a document. Leaving the presenter and returning goes on with the same one."""

    history: History
    """Tells one opened document from another."""
    began: float = field(default_factory=time.monotonic)
    ink: dict[Hashable, list[QPolygonF]] = field(default_factory=dict)
    shapes: dict[Hashable, QSize] = field(default_factory=dict)
    """The size of the screen that each page of ink was begun on."""
    zoom: float = 1.0
    bookmark: list[Position] = field(default_factory=list)
    left_as: Document | None = None
    """The document when the bookmark was made."""

    def take_up(self, document: Document) -> list[Position]:
        """Drop the ink of scenes that have since been changed or moved. Returns the bookmark, if it holds."""
        if (then := self.left_as) is None:
            return []
        for index, scene in enumerate(then.scenes):
            if index >= len(document.scenes) or scenes_differ(scene, document.scenes[index], views=False):
                for with_picture in (False, True):
                    self.ink.pop((index, with_picture), None)
        if (then.current, len(then.scenes)) != (document.current, len(document.scenes)):
            return []
        moved_on = scenes_differ(then.scene, document.scene, views=document.scene.first_step is None)
        return [] if moved_on else self.bookmark
