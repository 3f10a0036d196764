"""Writing scenes, reading them alone, and handing them out."""

import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from perceptron_gui import separability
from perceptron_gui.cli import main
from perceptron_gui.core.analysis import comparison
from perceptron_gui.core.api import train
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.settings.textbooks import TEXTBOOKS
from perceptron_gui.files.bundled import example
from perceptron_gui.ui.plots.arrow import WeightArrow
from perceptron_gui.ui.scene.run_table import RunTable
from perceptron_gui.ui.theme import LIGHT
from perceptron_gui.ui.widgets.rich_text import set_text
from tests.ui.test_presenting import lesson_at
from tests.ui.user import LEFT, PLAIN, THREE


def words(source, width=400):
    text = set_text(source, LIGHT, 16, width)
    return [layout.text() for layout, _ in text.paragraphs], len(text.formulas)


def write(user, layout=None, **fields):
    for name, text in fields.items():
        if name == "Title":
            user.type(name, text, enter=False)
        else:
            user.find(name.replace("Notes", "Speaker's notes"), QPlainTextEdit).setPlainText(text)
    if layout:
        user.pick("Layout", layout)
    user.press("Apply")


def svg_words(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_emphasis_lists_and_formulas(qapp):
    assert words("**a** *b*\n- $x_1$ c\n2. d") == (["a b", "\u202f c", "•", "d", "2."], 1)
    spans = set_text("**a** *b*", LIGHT, 16, 400).paragraphs[0][0].formats()
    assert [(each.format.fontWeight(), each.format.fontItalic()) for each in spans] == [
        (700, False),
        (400, False),
        (400, True),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            r"$\frac{a}{$",
            "$x^$",
            r"$\nothing x$",
            "$a}$",
            r"$\left( x$",
            r"$\def\a{\a\a}\a$",
            r"$\text{<mi>x</mi>}$",
        ),
        *(
            "$5 or $6",
            "2*3*4",
            "<img src='a.png'> &amp; <b>b</b>",
            "![](a.png)",
            "[a](file:///a)",
            "{{nothing}}",
        ),
    ],
)
def test_broken_formulas_links_and_markup_are_shown_as_typed(qapp, typed):
    assert words(typed) == ([typed], 0)


@pytest.mark.parametrize("seed", range(5))
def test_any_text_stays_inside_its_box(qapp, seed):
    dice = random.Random(seed)
    pieces = [
        "**",
        "*",
        "$",
        "$$",
        "\n",
        "\n- ",
        "\n# ",
        " ",
        "word ",
        "😀",
        "\\",
        "`",
        "{",
        r"$\frac{1}{2}$",
        "$" + "x+" * 60 + "1$",
    ]
    for _ in range(40):
        text = set_text("".join(dice.choices(pieces, k=20)), LIGHT, 16, 300)
        for formula, at, size in text.formulas:
            assert 0 <= at.x() <= at.x() + formula.box.width() * size <= 301
            assert (
                0
                <= at.y() + formula.box.top() * size
                <= at.y() + formula.box.bottom() * size
                <= text.height + 0.01
            )
        with QPainter(image := QImage(300, 300, QImage.Format.Format_RGB32)) as painter:
            text.draw(painter, QPointF())
        del image


def test_an_old_caption_stays_plain(user, tmp_path):
    caption = "*Pay* $5$, or {{rate}}\n---\n- <b>"
    content = json.loads((Path(__file__).parents[1] / "files/fixtures/version-1.perceptron").read_bytes())
    for scene in content["scenes"]:
        scene["caption"] = caption
    (path := tmp_path / "a.perceptron").write_text(json.dumps(content))
    user.window.files.open(path)
    user.settle()
    user.present()
    assert user.read("Caption") == caption


def test_a_lecture_from_nothing(user, tmp_path):
    user.menu("Textbook", "Threshold")
    user.key("Ctrl+T")
    write(
        user, "Text alone", Title="Units", Text="It fires at ${{bias}}$.\n---\n$${{update}}$$", Notes="Smile."
    )
    user.key("Ctrl+M")
    user.place(THREE)
    user.key("Ctrl+T")
    write(user, Title="When?", Text="Will it stop?", Answer="It will.")
    user.key("End", "W")  # checking the question changes nothing about the slide
    user.key("Ctrl+PgUp")
    user.present()
    assert user.read("Scene text") == "It fires at ${θ}$."
    user.key("Right")
    assert len(user.slide.text._placed[-1][1].formulas) == 1
    user.key("Right")
    assert (user.read("Scene text"), user.counters[1], user.session.view.layout) == (
        "Will it stop?",
        "0",
        "arithmetic",
    )
    user.key("V", "V")
    assert user.read("Scene text") == "Will it stop?\nIt will."
    user.key("Esc")
    user.file = tmp_path / "talk.pdf"
    user.menu("File", "Export", "The whole lecture")
    user.press("Export…")
    assert pages(user.file) == 1 + 4  # the question, two whole steps, and the third with the answer
    assert b"/Subtype /Image" not in user.file.read_bytes()


def test_the_form_shows_the_slide_and_loses_nothing(user, qtbot):
    user.place(THREE)
    user.key("Ctrl+T")
    preview = user.find("Preview")
    before = preview.pixmap().toImage()
    user.find("Text", QPlainTextEdit).setPlainText("Some words")
    qtbot.waitUntil(lambda: preview.pixmap().toImage() != before)
    user.type("Opens at step", "soon", enter=False)
    qtbot.waitUntil(lambda: "The first step" in preview.text())
    user.type("Opens at step", "end", enter=False)
    user.press("Cancel")
    assert user.session.scene.text == ""
    user.key("Ctrl+Y")
    assert (user.read("Scene text"), user.counters[1]) == ("Some words", "45")


def test_an_example_keeps_the_words_of_the_scene_that_it_fills(user):
    user.key("Ctrl+M", "Ctrl+T")
    write(user, Title="Mine", Text="My question")
    user.menu("File", "Examples", "XOR")
    scene = user.session.scene
    assert (scene.title, scene.text, len(scene.data), len(user.session.editor.document.scenes)) == (
        "Mine",
        "My question",
        4,
        2,
    )


def test_dragging_a_thumbnail_reorders_the_scenes(user):
    user.load("lesson")
    user.press("Thumbnails")
    strip, titles = user.window.workspace.strip, [scene.title for scene in example("lesson").scenes]
    blank = strip.item(1).icon().pixmap(99).toImage()
    strip.draw_thumbnails()
    user.settle()
    assert strip.item(1).icon().pixmap(99).toImage() != blank
    spots = [strip.visualItemRect(strip.item(row)).center() for row in (0, 1, 2)]
    QTest.mousePress(strip.viewport(), LEFT, PLAIN, spots[0])
    for spot in spots:
        QTest.mouseMove(strip.viewport(), spot)
    QTest.mouseRelease(strip.viewport(), LEFT, PLAIN, spots[-1])
    assert [scene.title for scene in user.session.editor.document.scenes[:4]] == [
        titles[k] for k in (1, 2, 0, 3)
    ]
    user.key("Ctrl+Z")
    assert [scene.title for scene in user.session.editor.document.scenes] == titles


def test_learn_holds_answers_back_and_notices_success(user):
    assert any("Press Learn" in text for text in user.texts())
    lesson_at(user, "draw the line")
    result = user.window.pane.reading.result
    assert "To move the line" not in user.read("Scene text")
    user.key("End")
    assert result.text == ""  # the rule found that line, and not the reader
    user.key("Home")
    (arrow,) = user.marks(WeightArrow)
    tip = arrow.handle_at(user.plot.view, arrow.placement(user.plot.view))
    user.drag(user.plot.view.places(tip), user.plot.view.places(tip)[::-1])
    user.drag((-0.5, 1), (0.5, 1))
    assert (result.text, user.session.frame.wrong_count) == ("✓ Done: every point is on its own side.", 0)
    user.press("The answer ›")
    assert "To move the line" in user.read("Scene text")
    user.press("Restore")
    assert (result.text, user.session.frame.wrong_count) == ("", 1)
    lesson_at(user, "defeat")
    user.click(3.5, -3.5, canvas=user.window.pane.pages["explanation"].host.canvas)
    assert result.text == "✓ Done. No line can do it."


def test_learn_gives_the_work_back_and_keeps_its_place(user):
    user.place(THREE)
    user.press("Learn")
    user.key("Ctrl+PgDown", times=4)
    user.press("Learn")
    assert (user.points, user.session.editor.modified) == (THREE, True)
    user.press("Learn")
    assert user.session.editor.document.current == 4


def test_a_reader_is_told_no_more_than_the_hall(user):
    lesson_at(user, "larger rate")
    assert [each.figures[0] for each in user.marks(RunTable, user.find("Pinned runs"))[0].rows] == ["0"] * 3
    lesson_at(user, "Is there no line")
    user.press("The verdict ›")
    assert user.read("Explanation") == "✕ No line can do it"
    user.press("The proof ›")
    assert "lies between" in user.read("Explanation")


def test_the_text_has_the_width_of_the_pane_after_a_lecture(user):
    user.start((1366, 738))
    user.load("lesson")
    user.present()
    user.key("5", "Return", "Esc")
    assert user.find("Scene text").width() > 0.8 * user.window.pane.width()


@pytest.mark.parametrize("textbook", TEXTBOOKS)
def test_what_the_lesson_says_holds_in_every_textbook(textbook):
    lesson = example("lesson").written_like(DEFAULTS.changed(textbook=textbook)).scenes
    assert all(scene.title.endswith("?") and scene.notes and scene.at_opening() == scene for scene in lesson)
    assert "**score**" in lesson[3].text
    assert not any("score" in scene.text + scene.answer for scene in lesson[:3])

    def runs(title):
        scene = next(each for each in lesson if title in each.title)
        return [
            train(
                scene.data,
                **{name: getattr(each, name) for name in [*each.unusual(), "tie"] if each.uses(name)},
            )
            for each in (scene.experiment.settings, *scene.pins)
        ]

    (first,) = runs("one update")
    assert (first.at(0).wrong_count, first.at(1).wrong_count, first.updates) == (2, 0, 1)
    assert first.at(1).last_step.score > 0 > first.at(1).last_step.y
    assert runs("How long")[0].updates > 10
    assert len({(run.updates, comparison.margin(run.last) > 0) for run in runs("larger rate")}) == 1
    large, middle, small = (run.updates for run in runs("good guess"))
    assert middle < min(large, small)
    assert runs("origin")[0].outcome != "converged"
    (fruit,) = runs("best line")
    data, weights = fruit.at(0).data, fruit.weights
    assert (
        min(abs(data.X @ weights[1:] + weights[0])) / np.hypot(*weights[1:]) < separability(data).margin / 2
    )
    for title in ("AND", "learn OR", "third feature", "own features"):
        assert runs(title)[0].outcome == "converged"
    assert runs("do on XOR")[0].outcome == "cycling"
    (noisy,) = runs("perfect")
    assert not separability(noisy.at(0).data).separable
    assert noisy.pocket.accuracy > noisy.accuracy


def export(tmp_path, name, *flags):
    assert main(["export", *flags, "-o", str(tmp_path / name)]) == 0
    return tmp_path / name


def test_a_figure_carries_what_is_asked_for(qapp, tmp_path):
    def said(*flags):
        return svg_words(export(tmp_path, "a.svg", *flags))

    assert "Check" in said("--example", "three-points", "--step", "1", "--picture", "arithmetic")
    assert "lies between" in said("--example", "xor", "--picture", "proof")
    assert "converged at" in said("--example", "rates", "--picture", "runs")
    fruit = "--example", "lesson", "--scene", "2"
    assert [
        ("tasted" in text, "your eye" in text)
        for text in (said(*fruit), said(*fruit, "--text"), said(*fruit, "--answer"))
    ] == [(False, False), (True, False), (True, True)]
    bare = export(tmp_path, "b.svg", "--example", "three-points", "--plain", "--without", "all")
    assert re.fullmatch(r"Perceptron [−\d. x₁₂]*", svg_words(bare))
    assert not {LIGHT.plus_tint, LIGHT.weight, LIGHT.halo} & set(
        re.findall(r"#\w{6}", bare.read_text("utf-8"))
    )
    fonts = re.findall(r'font-family="([^"]*)"', bare.read_text("utf-8"))
    assert {font.split(", ")[-1] for font in fonts} == {"serif", "sans-serif"}


def test_a_gif_has_a_speed_and_a_lecture_has_all_its_scenes(qapp, tmp_path):
    with Image.open(
        export(tmp_path, "a.gif", "--example", "or", "--size", "400x300", "--speed", "4")
    ) as image:
        assert image.info["duration"] == 250
    assert 2 * 26 <= pages(export(tmp_path, "a.pdf", "--example", "lesson", "--all-scenes")) <= 3 * 26


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--all-scenes -o a.png", "needs an OUT that ends in one of .pdf"),
        ("--all-scenes --step 3 -o a.pdf", "--step is about one scene"),
        ("--without colour -o a.png", "“colour” is no part of the picture"),
        ("--speed 0 -o a.gif", "from 0.1 to 50"),
    ],
)
def test_bad_flags_are_named(qapp, tmp_path, monkeypatch, capsys, flags, message):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "--example", "xor", *flags.split()]) == 2
    assert message in capsys.readouterr().err
