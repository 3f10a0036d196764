"""From FILE, or what stands in for it, and the flags to a document."""

import argparse
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from perceptron_gui.cli.table_flags import given_table_flags, read_points
from perceptron_gui.cli.terminal import with_progress
from perceptron_gui.core.data.scaling import standardised
from perceptron_gui.core.document.new_scenes import STANDARDISED, rescaled_scene, table_scene
from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.numbers.formatting import counted
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.settings.settings import DEFAULTS, SPECS
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.bundled import example
from perceptron_gui.files.documents import is_document, open_document
from perceptron_gui.files.origin import Origin
lazy from perceptron_gui.core.teaching.exercise import USUAL_POINTS, exercise_scene


@dataclass(frozen=True)
class Source:
    """The document that a command works on, and how it was read."""

    document: Document
    origin: Origin | None = None
    """The document's own file, if it is as that file has it."""
    summary: str = ""
    skipped_rows: int = 0
    notes: tuple[str, ...] = ()
    """Sentences on all that was left out, ignored, guessed or changed on the way in."""

    def check_points(self) -> None:
        """Refuse a scene that has nothing to train on."""
        if not len(self.document.scene.data):
            which = " Choose another with --scene N." * bool(self.document.scenes[1:])
            raise InputError(f"There are no points in this scene.{which}")


def asked_settings(options: argparse.Namespace) -> dict[str, Any]:
    """The settings that were given as flags, by name and not yet checked."""
    return {name: value for name in SPECS if (value := getattr(options, name)) is not None}


def is_table(options: argparse.Namespace) -> bool:
    """Whether FILE is given and is not a document, so that it is to be read as a table."""
    return options.file is not None and not is_document(Path(options.file))


def _exercise(options: argparse.Namespace) -> Source:
    if options.standardise:
        raise InputError("An exercise keeps its whole numbers, so it cannot go with --standardise.")
    settings = DEFAULTS.asked(**asked_settings(options))
    job = exercise_scene(options.exercise, options.points or USUAL_POINTS, settings.seed, settings)
    scene = with_progress(job, "Searching")
    last = Run(scene.experiment).last
    length = f"{counted(last.settings.max_epochs, 'epoch')}, which make {counted(last.updates, 'update')}"
    return Source(
        Document((scene,)),
        summary=f"This rule does not stop by itself, so it runs for {length}." * (not last.can_settle),
    )


def _read(options: argparse.Namespace) -> Source:
    exercise = getattr(options, "exercise", None)
    if sum(given is not None for given in (options.file, options.example, exercise)) != 1:
        raise InputError("Give one FILE, or --example NAME in its place.")
    if is_table(options):
        chosen = read_points(options)
        scene = table_scene(chosen.data, Path(options.file).name, chosen.caption)
        return Source(Document((scene,)), None, chosen.summary, len(chosen.skipped), tuple(chosen.notes))
    if flags := given_table_flags(options):
        raise InputError(f"{flags[0]} applies only to tables.")
    if exercise is None and getattr(options, "points", None):
        raise InputError("--points applies only with --exercise.")
    if exercise is not None:
        return _exercise(options)
    if options.example is not None:
        return Source(example(options.example))
    return Source(*with_progress(open_document(Path(options.file)), "Reading"))


def read_source(options: argparse.Namespace) -> Source:
    """The document that the arguments name, with --scene, the settings and --standardise applied."""
    return adjusted(_read(options), options)


def adjusted(source: Source, options: argparse.Namespace) -> Source:
    """A document with --scene, the settings and --standardise applied."""
    document = source.document
    if options.scene is not None:
        document = replace(document, current=whole(1, len(document.scenes))(options.scene, "--scene") - 1)
    scene, asked = document.scene, asked_settings(options)
    if (settings := scene.experiment.settings.asked(**asked)) != scene.experiment.settings:
        document, source = document.written_like(settings), replace(source, origin=None)
        if document.scene.experiment.settings != settings:
            scene = document.scene
            document = document.with_scene(
                scene.with_experiment(scene.experiment.restarted(scene.data, **asked))
            )
    if options.standardise:
        scene, note = rescaled_scene(document.scene, standardised), STANDARDISED
        summary = f"{source.summary} {note}".strip()
        document = document.with_scene(scene)
        source = replace(source, origin=None, summary=summary, notes=(*source.notes, note))
    return replace(source, document=document)
