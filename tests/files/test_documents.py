import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_gui import Dataset, InputError, train
from perceptron_gui.core.document.scene import WORDS, Document, Scene, document_of
from perceptron_gui.core.document.view import View
from perceptron_gui.core.jobs import finish
from perceptron_gui.core.settings.settings import DEFAULTS
from perceptron_gui.core.training.experiment import Experiment
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.bundled import example
from perceptron_gui.files.documents import VERSION, load_document, save_document
from tests.core.test_training import problems
from tests.pencil import RUNS
from tests.written import parts

FIXTURES = Path(__file__).parent / "fixtures"


def load(path):
    return finish(load_document(path))


@st.composite
def scenes(draw):
    X, y, chosen = draw(problems())
    names = st.lists(st.text(max_size=8), min_size=len(X[0]), max_size=len(X[0]))
    data = Dataset(X, y, features=draw(names), classes=draw(st.tuples(st.text(), st.text())))
    experiment = Experiment.of(data, DEFAULTS.changed(**chosen))
    experiment = experiment.edited(draw(st.integers(0, 3)), data.added([X[0]], [1]).without([0]))
    view = View(
        camera=(-1 / 3, 0, draw(st.floats(1, 1e9)), 2),
        probe=draw(st.none() | st.just(tuple(map(float, X[0])))),
    )
    step = draw(st.integers(0, Run(experiment).steps))
    return Scene(experiment, step, (DEFAULTS.changed(eta=0.1),), view, *(draw(st.text()) for _ in WORDS))


@given(st.lists(scenes(), min_size=1, max_size=2))
def test_save_then_open_gives_the_same_document_and_frame(tmp_path_factory, some):
    document, path = document_of(some, len(some) - 1), tmp_path_factory.getbasetemp() / "a.perceptron"
    finish(save_document(path, document))
    assert json.loads(path.read_bytes())["version"] == VERSION
    opened = load(path)
    assert opened == document
    before, after = (Run(each.scene.experiment).at(each.scene.step) for each in (document, opened))
    assert (after.classifier.exact, parts(after)) == (before.classifier.exact, parts(before))


def test_a_large_document_is_read_in_pieces_whatever_its_layout(tmp_path):
    data = Dataset(np.random.RandomState(0).normal(size=(20_000, 2)), [1, -1] * 10_000)
    finish(
        save_document(path := tmp_path / "a.perceptron", Document((Scene(Experiment.of(data, DEFAULTS)),)))
    )
    content = json.loads(path.read_bytes())
    for text in (json.dumps(content, separators=(",", ":")), "\ufeff" + json.dumps(content, indent=1)):
        path.write_text(text, "utf-8")
        assert load(path).scene.data == data


def test_version_1_keeps_opening():
    first, second = load(FIXTURES / "version-1.perceptron").scenes
    frame = Run(first.experiment).at(first.step)
    assert (first.title, frame.weights.tolist(), frame.data.letters) == (
        "Edited in mid-run",
        [-1, 1, 1],
        ("a", "c", "d"),
    )
    assert (first.pins[0].eta, first.view.probe, second.experiment.settings.model) == (0.1, (5, 2), "network")
    assert [file.name for file in sorted(FIXTURES.glob("version-*"))] == [
        f"version-{n + 1}.perceptron" for n in range(VERSION)
    ]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("tool", ["select", "line", "probe"])
def test_tools_and_tabs_that_are_gone_open_as_what_took_their_place(tmp_path, version, tool):
    fixture = FIXTURES / f"version-{version}.perceptron"
    text = fixture.read_text("utf-8").replace('"tool": "points"', f'"tool": "{tool}"')
    (path := tmp_path / "a.perceptron").write_text(text.replace('"tab": "step"', '"tab": "history"'), "utf-8")
    assert load(path) == load(fixture)


def test_an_earlier_lecture_is_presented_as_it_was_prepared():
    scenes = load(FIXTURES / "lesson-in-version-3.perceptron").scenes
    assert [(scenes[k].first_step, scenes[k].layout) for k in (0, 1, 3, 5, 7, 11)] == [
        (0, "plot"),
        (0, "neuron"),
        (4, "arithmetic"),
        (0, "runs"),
        (63, "convergence"),
        (0, "proof"),
    ]
    assert all(scene.at_opening() == scene and scene.caption and not scene.text for scene in scenes)


def test_version_4_keeps_opening():
    words, question = load(FIXTURES / "version-4.perceptron").scenes
    assert (words.layout, words.text, words.notes) == ("text", "**Why** $w_1$?\n---\n- one", "Slowly.")
    assert (question.answer, question.task, question.view.omitted) == ("Yes.", "separate", ("rings",))
    assert (question.step, question.at_opening().step, question.at_opening().view.side) == (7, 2, "weights")


def test_version_3_keeps_opening():
    view = load(FIXTURES / "version-3.perceptron").scene.view
    assert (view.stretch, view.depth, view.tool, view.side, view.turn) == (True, 0.5, "erase", "table", None)


def test_a_version_1_network_replays_as_it_was_saved():
    old, new = (load(FIXTURES / f"version-{n}.perceptron").scenes[1].experiment for n in (1, 2))
    assert (old.settings.scale_inputs, new.settings.scale_inputs) == (False, True)
    as_released = [0.3476221121652716, -0.6995340420263879, -0.642169248087235, -5.502593099556227]
    assert (Run(old).updates, Run(old).last.weights[:4].tolist()) == (
        12,
        pytest.approx(as_released, rel=1e-12),
    )


def test_a_save_that_stops_halfway_leaves_the_old_file(tmp_path):
    finish(save_document(path := tmp_path / "a.perceptron", example("xor")))
    job = save_document(path, example("lesson"))
    for _ in range(9):
        next(job)
        assert load(path) == example("xor")
    job.close()
    assert os.listdir(tmp_path) == ["a.perceptron"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"eta": 1.0', '"eta": 0', "eta must be greater than 0"),
        ('"eta": 1.0', '"eta": "1"', r"settings\.eta"),
        ('"eta": 1.0', '"etta": 1.0', "etta"),
        ("[0.0, 1.0, -1]", "[0.0, -1]", "needs 3 numbers"),
        ("[0.0, 1.0, -1]", "[0.0, 1.0, 2]", "labels must be"),
        ('"current": 0', '"current": 2', "current scene"),
        ('"version": 1', '"version": 7', "newer version"),
        ('"tab": "compare"', '"tab": "compair"', "compair"),
        ('"side": "neuron"', '"side": "nuron"', "nuron"),
        ('"proof", "verdict"', '"prof", "verdict"', "prof"),
        ('"step": 15,', '"step": 15', r"\(line 10\)"),
    ],
)
def test_damage_is_named(tmp_path, old, new, cause):
    (path := tmp_path / "a.perceptron").write_text(
        (FIXTURES / "version-1.perceptron").read_text("utf-8").replace(old, new, 1), "utf-8"
    )
    with pytest.raises(InputError, match=cause):
        load(path)


def mutated(value, dice):
    if isinstance(value, dict | list) and value and dice.random() < 0.93:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        key = "scenes" if isinstance(value, dict) and "scenes" in value else key
        if dice.random() < 0.08:
            del value[key]
        else:
            value[key] = mutated(value[key], dice)
        return value
    return dice.choice(
        [None, True, -1, 0, 1, 2, 0.5, 1e300, 10**30, "", "random", "kernel", [], [0], [[]], {}]
    )


def test_a_mutated_document_is_read_as_written_or_refused(tmp_path):
    original, path, dice, read = (
        (FIXTURES / "version-1.perceptron").read_bytes(),
        tmp_path / "a.perceptron",
        random.Random(0),
        0,
    )
    for trial in range(2500):
        if trial % 3:
            content = json.dumps(mutated(json.loads(original), dice)).encode()
        else:
            at = dice.randrange(len(original))
            content = (
                original[:at]
                + dice.choice([b"", b"7", b"-", b",", b"]", b"\xff", b'"'])
                + original[at + dice.randrange(3) :]
            )
        path.write_bytes(content)
        try:
            document = load(path)
        except InputError:
            continue
        read += 1
        for scene, written in zip(document.scenes, json.loads(content)["scenes"], strict=True):
            for stage, stated in zip(scene.experiment.stages, written["stages"], strict=True):
                assert stage.data.X.tolist() == [point[:-1] for point in stated["points"]]
                assert (stage.data.y > 0).tolist() == [point[-1] > 0 for point in stated["points"]]
            finish((run := Run(scene.experiment)).grow(20))
            assert len(run.frame(20).wrong) == len(run.frame(20).data)
    assert read > 200


@pytest.mark.parametrize(
    "name",
    ["three-points", "five-points", "two-clouds", "separable-blobs", "overlapping-blobs", "five-features"],
)
def test_the_examples_are_the_known_runs(name):
    known = train(Dataset(RUNS[name]["X"], RUNS[name]["y"]), **RUNS[name]["settings"])
    run = Run(example(name).scene.experiment)
    assert (run.steps, run.last.classifier.exact) == (known.steps, known.last.classifier.exact)
    assert run.experiment.settings == known.experiment.settings.changed(tie="mistake")


def test_a_setting_that_is_left_out_follows_the_rule_and_the_textbook(tmp_path):
    stages = [{"features": ["x1"], "points": [[1, 1]]}]
    scenes = [{"settings": each, "stages": stages} for each in ({"textbook": "cs229"}, {"rule": "adaline"})]
    (path := tmp_path / "a.perceptron").write_text(
        json.dumps({"format": "perceptron", "version": 2, "scenes": scenes})
    )
    found = [(scene.experiment.settings.tie, scene.experiment.settings.eta) for scene in load(path).scenes]
    assert found == [("positive", 1), ("mistake", None)]


def test_rules_and_notations_in_version_2_keep_opening():
    scene = load(FIXTURES / "rules-in-version-2.perceptron").scene
    frame, (pin,) = Run(scene.experiment).at(3), scene.pins
    assert frame.weights == pytest.approx([-0.1, -0.1, 0])  # 0.1 × Σ y·(1, x)
    assert (pin.margin, pin.tie, pin.book.rate, pin.book.step_factor) == (0.5, "negative", "r", 2)
