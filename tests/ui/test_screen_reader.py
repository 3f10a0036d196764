"""What a screen reader is told, and whether the keyboard can get there."""

from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from tests.ui.user import XOR


def spoken(user):
    said = QAccessible.queryAccessibleInterface(user.front.focusWidget())
    return said.text(QAccessible.Text.Name), said.text(QAccessible.Text.Description)


def test_f6_goes_round_the_counters_the_verdict_and_the_arithmetic(user):
    user.place(XOR)
    user.key("Right")
    heard = []
    for _ in range(4):
        user.key("F6")
        heard.append(spoken(user))
    assert [name for name, _ in heard] == ["Why?", "Arithmetic", "Status", "Plot"]
    assert heard[0][1] == "No line can do it"
    assert "s = 0 + 0×0 + 0×0 = 0" in heard[1][1]
    assert heard[3][1] == "Epoch 0, Updates 1, Wrong now 2 of 4, Weights  (bias, w₁, w₂) (−1, 0, 0)"


def test_tab_gets_there_too_and_the_run_can_be_stepped_from_there(user):
    user.place(XOR)
    names = []
    while "Arithmetic" not in names and len(names) < 40:
        user.key("Tab")
        names.append(spoken(user)[0])
    user.key("Right", "Right")
    assert spoken(user)[1].startswith("Point: b = (0, 1)")


def test_points_can_be_typed_one_after_another_from_the_keyboard(user):
    user.key("Ctrl+3")
    for _ in range(30):
        if spoken(user)[0] != "Add a point":
            user.key("Tab")
    for point in XOR:
        QTest.keyClicks(user.front.focusWidget(), ", ".join(map(str, point)))
        user.key("Return")
    assert user.points == XOR
