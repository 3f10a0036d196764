"""The preview of a table: every part of its reading can be changed, with the rows in sight."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QPushButton, QWidget

from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.files.tables import SEPARATORS, Points, Proposal, Reading, TableReader
from perceptron_gui.session.worker import Task, Worker
from perceptron_gui.ui.dialogs.form import Form
from perceptron_gui.ui.dialogs.preview_rows import PreviewRows
from perceptron_gui.ui.widgets.layout import column, label

_PARTS = {
    "encoding": ("Encoding", "Choose another if the names look garbled"),
    "sheet": ("Sheet", "The sheet of the workbook to read"),
    "separator": ("Separator", "What stands between the cells of a row"),
    "header": ("Header", "The row that holds the names of the columns"),
    "label": ("Label", "The column that holds the classes"),
    "positive": ("Positive class", "The class that a high score predicts"),
    "negative": ("Negative class", "The class that a low score predicts"),
}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": "Western (1252)",
    "windows-1250": "Central European (1250)",
    "windows-1251": "Cyrillic (1251)",
    "windows-1253": "Greek (1253)",
    "windows-1254": "Turkish (1254)",
    "windows-1255": "Hebrew (1255)",
    "windows-1256": "Arabic (1256)",
    "windows-1257": "Baltic (1257)",
    "windows-1258": "Vietnamese (1258)",
    "cp874": "Thai (874)",
    "gb18030": "Chinese (GB18030, GBK)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (949)",
    "mac-roman": "Western (Mac)",
}
_SIDE_WIDTH = 270
_MOST_NOTE_LETTERS = 600


class Preview(Form):
    """Shows a proposal, reads the table again at each change, and hands the points to `then`."""

    def __init__(
        self,
        parent: QWidget,
        name: str,
        worker: Worker,
        reader: TableReader,
        proposal: Proposal,
        then: Callable[[Points], object],
    ) -> None:
        super().__init__(parent, name, "Open")
        self._worker, self._reader, self._then = worker, reader, then
        self._asked, self._proposal = Reading(), proposal
        self._task: Task | None = None
        self._busy = False
        self._earlier: dict[tuple[str, object], Reading] = {}
        self._open = next(button for button in self.findChildren(QPushButton) if button.isDefault())
        self._rows = PreviewRows(parent.palette().placeholderText().color())
        self._outcome, self._notes = label(role="heading", wrap=True), label(wrap=True)
        self._outcome.setAccessibleName("Outcome")
        self._notes.setAccessibleName("Notes")
        self.error.setAccessibleName("Error")
        self._boxes = {part: self._add_box(part) for part in _PARTS}
        self._features = QListWidget()
        self._features.setUniformItemSizes(True)
        self._features.setSpacing(2)
        self._features.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._features.itemChanged.connect(self._features_ticked)
        self.add("Features", "The columns to learn from", self._features)
        self._arrange()
        self._submit = self._hand_over
        self.finished.connect(self._stop)
        self._show(proposal)

    def _add_box(self, part: str) -> QComboBox:
        box = QComboBox(maxVisibleItems=18, minimumContentsLength=8)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(partial(self._chosen, part))
        self.add(*_PARTS[part], box)
        return box

    def _arrange(self) -> None:
        """The rows on the left, the choices on the right, and what comes of them below."""
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        self.across.removeItem(self.rows)
        self.rows.setParent(None)
        self.rows.setFieldGrowthPolicy(self.rows.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.rows.setSpacing(8)
        column(side).addLayout(self.rows)
        self.across.addWidget(self._rows, 1)
        self.across.addWidget(side)
        self.column.insertWidget(1, self._outcome)
        self.column.insertWidget(3, self._notes)  # below the error
        self.resize(920, 560)
        self._open.setFocus()

    def _chosen(self, part: str, index: int) -> None:
        value, shown = self._boxes[part].itemData(index), self._proposal.reading
        if part not in ("positive", "negative"):
            # A change drops the choices that depend on it, and changing back restores them.
            self._earlier[part, getattr(shown, part)] = self._asked
            back = self._earlier.get((part, value))
            self._read(back if back and self._same_source(back, part) else self._asked.revised(part, value))
            return
        classes: dict[str, Any] = {"positive": shown.positive, "negative": shown.negative}
        other = "negative" if part == "positive" else "positive"
        if classes[other] == value:  # the two change places
            classes[other] = classes[part]
        classes[part] = value
        self._read(replace(self._asked, label=shown.label, **classes))

    def _same_source(self, earlier: Reading, part: str) -> bool:
        """Whether the parts that come before this one are still as they were."""
        before = list(_PARTS)[: list(_PARTS).index(part)]
        return all(getattr(earlier, each) == getattr(self._asked, each) for each in before)

    def _features_ticked(self) -> None:
        items = map(self._features.item, range(self._features.count()))
        ticked = [j for j, item in enumerate(items, 1) if item.checkState() == Qt.CheckState.Checked]
        self._read(replace(self._asked, label=self._proposal.reading.label, features=ticked))

    def _read(self, asked: Reading) -> None:
        self._stop()
        self._asked, self._busy = asked, True
        self._task = self._worker.start(self._reader.read(asked), self._show, at_once=0)
        self._outcome.setText("Reading…")

    def _stop(self) -> None:
        self._worker.cancel(self._task)

    def _show(self, proposal: Proposal) -> None:
        self._proposal, self._busy = proposal, False
        for part, options in _options(proposal).items():
            self._fill(self._boxes[part], options, getattr(proposal.reading, part))
        from_file = proposal.reading.encoding is not None
        for part, applies in (
            ("encoding", from_file),
            ("sheet", proposal.sheets),
            ("separator", not proposal.sheets),
        ):
            self.rows.setRowVisible(self._boxes[part], bool(applies))
        self._fill_features(proposal)
        self._rows.show_proposal(proposal)
        notes = " ".join(note.text for note in proposal.notes)
        self._notes.setText(notes if len(notes) <= _MOST_NOTE_LETTERS else notes[:_MOST_NOTE_LETTERS] + "…")
        self._notes.setVisible(bool(notes))
        self._outcome.setText(_outcome(proposal.points))
        self.error.say(proposal.fault)
        self._open.setEnabled(proposal.points is not None)

    def _fill(self, box: QComboBox, options: Mapping[Any, str], value: object) -> None:
        box.clear()
        for key, text in options.items():
            box.addItem(text, key)
        box.setCurrentIndex(list(options).index(value) if value in options else -1)
        box.setEnabled(bool(options))

    def _fill_features(self, proposal: Proposal) -> None:
        """The items stay where they can, so that the list keeps its place under the mouse and the keys."""
        features, label_number = self._features, proposal.reading.label
        columns = proposal.table.columns if proposal.table and proposal.reading.features is not None else []
        ticked = set(proposal.features)
        features.blockSignals(True)
        if features.count() != len(columns):
            features.clear()
        for j, each in enumerate(columns):
            item = features.item(j) or QListWidgetItem(features)
            item.setText(each.name)
            item.setCheckState(Qt.CheckState.Checked if each.number in ticked else Qt.CheckState.Unchecked)
            item.setHidden(each.number == label_number)
        features.blockSignals(False)

    def _hand_over(self) -> None:
        if self._busy:
            self._worker.complete(self._task)
        if self._proposal.points is None:
            raise InputError(self._proposal.fault)
        self._then(self._proposal.points)


def _options(proposal: Proposal) -> dict[str, Mapping[Any, str]]:
    """For each part of the reading, the values to choose from and their texts."""
    reading, columns = proposal.reading, proposal.table.columns if proposal.table else []
    encodings = {reading.encoding: (reading.encoding or "").upper()} | {
        reading.encoding if key == (reading.encoding or "").lower() else key: text
        for key, text in _ENCODINGS.items()
    }
    separators = {symbol: name.capitalize() for name, symbol in SEPARATORS.items()}
    found = next((each.classes for each in columns if each.number == reading.label), [])
    classes = {name: str(name) for name in (*found, reading.negative, reading.positive) if name is not None}
    return {
        "encoding": encodings,
        "sheet": {name: name for name in proposal.sheets},
        "separator": separators
        | {reading.separator: separators.get(reading.separator or "", reading.separator or "")},
        "header": {0: "None"} | {row.number: f"Row {row.number}" for row in proposal.rows},
        "label": {each.number: each.name for each in columns},
        "positive": classes,
        "negative": classes | ({None: "all the others"} if len(classes) > 2 else {}),
    }


def _outcome(points: Points | None) -> str:
    if points is None:
        return "The table cannot be opened like this"
    return f"{counted(len(points.data), 'point')} with {counted(points.data.dimension, 'feature')}"
