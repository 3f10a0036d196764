"""The preview of a table, by mouse and keys."""

import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel

from perceptron_gui.ui.main.table_import import import_table
from tests.ui.user import LEFT, PLAIN, XOR

PETS = "kind;height;mass\ncat;0,3;4\ndog;0,6;20\nhen;0,4;2\ndog;0,5;\ncat;0,2;3\ndog;0,7;30\n"
NUMBERED_XOR = "n,p,q,d\n1,0,0,0\n2,0,1,1\n3,1,0,1\n4,1,1,0\n"


@pytest.fixture
def bring(user, tmp_path):
    def bring(content):
        user.file = tmp_path / "table.csv"
        user.file.write_bytes(content if isinstance(content, bytes) else content.encode())
        user.key("Ctrl+O")

    return bring


def roles(user):
    model = user.find("First rows").model()
    return [model.headerData(j, Qt.Orientation.Horizontal).split()[1] for j in range(model.columnCount())]


def tick(user, name):
    features = user.find("Features")
    box = features.visualItemRect(features.findItems(name, Qt.MatchFlag.MatchExactly)[0])
    QTest.mouseClick(features.viewport(), LEFT, PLAIN, QPoint(box.left() + 10, box.center().y()))
    user.settle()


def test_two_of_three_classes(user, bring):
    bring(PETS)
    user.pick("Positive class", "dog")
    user.pick("Negative class", "cat")
    assert user.find("Outcome").text() == "4 points with 2 features"
    user.press("Open")
    assert user.points == [(0.3, 4, -1), (0.6, 20, 1), (0.2, 3, -1), (0.7, 30, 1)]
    assert "Row 5 left out" in user.read("Title and caption")


def test_a_row_counter_is_shown_as_ignored_and_can_be_kept(user, bring):
    bring(NUMBERED_XOR)
    assert roles(user) == ["ignored", "feature", "feature", "label"]
    assert user.find("Notes").text() == "Column “n” ignored as a row counter."
    tick(user, "n")
    assert roles(user)[0] == "feature"
    user.press("Open")
    assert user.points == [(k, *point) for k, point in enumerate(XOR, 1)]


def test_enter_takes_the_proposal_and_escape_takes_nothing(user, bring):
    bring(NUMBERED_XOR)
    QTest.keyClick(user.dialog, Qt.Key.Key_Escape)
    user.settle()
    assert (user.dialog, user.points) == (None, [])
    bring(NUMBERED_XOR)
    QTest.keyClick(user.dialog, Qt.Key.Key_Return)
    user.settle()
    assert (user.dialog, user.points) == (None, XOR)


def test_choosing_the_other_class_swaps_the_two(user, bring):
    bring(NUMBERED_XOR)
    user.pick("Positive class", "0")
    user.press("Open")
    assert user.points == [(p, q, -y) for p, q, y in XOR]


def test_an_error_leaves_the_preview_open_until_it_is_cured(user, bring):
    bring("a,b,label\n1,2,1\n1,2x,-1\n3,4,1\n5,6,-1\n")
    assert user.find("Error").text().startswith("Row 3, column “b”: “2x” is not a number.")
    user.press("Open")
    assert user.points == []
    tick(user, "b")
    user.pick("Separator", "Semicolon")
    assert "separator" in user.find("Error").text()
    user.pick("Separator", "Comma")  # and the column is still unticked
    user.press("Open")
    assert user.points == [(1, 1), (1, -1), (3, 1), (5, -1)]


def test_the_encoding(user, bring):
    bring("größe,höhe,art\n1,2,0\n4,3,1\n".encode("mac-roman"))
    user.pick("Encoding", "UTF-8")
    assert "not in the text encoding" in user.find("Error").text()
    user.pick("Encoding", "Western (Mac)")
    user.press("Open")
    assert user.session.data.features == ("größe", "höhe")


def test_the_header_and_the_label(user, bring):
    bring("7,8,9\n0,1.5,2\n1,2.5,4\n0,0.5,6\n")
    user.pick("Header", "Row 1")
    user.pick("Label", "7")
    user.press("Open")
    assert (user.points, user.session.data.features) == (
        [(1.5, 2, -1), (2.5, 4, 1), (0.5, 6, -1)],
        ("8", "9"),
    )


def test_the_sheet(user, tmp_path):
    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, [(1, 2, 0), (4, 3, 1)]), (book.create_sheet("<b>XOR"), XOR)):
        for row in rows:
            sheet.append(row)
    user.file = tmp_path / "gates.xlsx"
    book.save(user.file)
    user.key("Ctrl+O")
    shown = {box.accessibleName() for box in user.dialog.findChildren(QComboBox) if box.isVisible()}
    assert shown == {"Sheet", "Header", "Label", "Positive class", "Negative class"}
    user.pick("Sheet", "<b>XOR")
    user.press("Open")
    assert user.points == XOR


def test_a_file_that_is_no_table_gets_a_message_and_no_preview(user, bring):
    bring(b"%PDF-1.7\n1 0 obj")
    assert (user.dialog, "table.csv: This is a PDF document" in user.message) == (None, True)


def test_a_plain_table_is_previewed_on_request(user):
    scenes = []
    import_table(user.window, user.session.worker, "p,q,label\n0,1,0\n2,3,1\n", scenes.append, preview=True)
    user.settle()
    tick(user, "p")
    user.press("Open")
    assert [scene.data.X.tolist() for scene in scenes] == [[[1], [3]]]


def test_a_plain_table_can_be_previewed_on_request(user, tmp_path):
    user.file = tmp_path / "plain.csv"
    user.file.write_text("a,b,c,label\n0,5,1,1\n3,2,8,-1\n1,7,4,1\n")
    user.menu("File", "Open a table")
    tick(user, "b")
    user.press("Open")
    assert user.points == [(0, 1, 1), (3, 8, -1), (1, 4, 1)]


def test_a_bad_cell_is_named_in_the_preview_and_leaves_the_work(user, bring):
    user.place(XOR)
    bring("a,b,label\n1,2,1\n1,2x,-1\n3,4,1\n5,6,-1\n7,1,1\n")
    assert any("2x" in label.text() for label in user.dialog.findChildren(QLabel))
    assert not user.find("Open").isEnabled()
    user.press("Cancel")
    assert (user.points, user.questions) == (XOR, 0)
