"""The `export` command."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

from msgspec.structs import asdict

from perceptron_gui.cli.source import Source
from perceptron_gui.cli.terminal import stopped_between_slices, with_progress
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.limits import MAX_STEPS
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.training.run import Run
from perceptron_gui.files.documents import SUFFIX
from perceptron_gui.files.solution import key_path
from perceptron_gui.ui.export.formats import FORMATS, Format, format_of, work_in
from perceptron_gui.ui.export.options import Options, parse_frames, parse_size, parse_speed, parse_without
from perceptron_gui.ui.system import check_system
lazy from perceptron_gui.ui.application import application

_SWITCHES = (
    "plain",
    "picture",
    "text",
    "answer",
    "all_scenes",
    "frames",
    "solution",
    "updates_only",
    "worksheet",
)


def _chosen(options: argparse.Namespace, kind: Format) -> Options:
    """The flags, checked against the format and one another."""
    for flag in sorted({flag for each in FORMATS.values() for flag in each.takes} - set(kind.takes)):
        if getattr(options, flag):
            suffixes = " ".join(suffix for suffix, each in FORMATS.items() if flag in each.takes)
            raise InputError(f"--{flag.replace('_', '-')} needs an OUT that ends in one of {suffixes}.")
    for flag in ("step", "picture", "plain"):
        if options.all_scenes and getattr(options, flag):
            raise InputError(f"--{flag} is about one scene, so it cannot go with --all-scenes.")
    for flag in ("picture", "text", "answer"):
        if options.plain and getattr(options, flag):
            raise InputError(f"--plain draws the plot alone, so it cannot go with --{flag}.")
    return Options(
        parse_size(options.size) if options.size else Options.size,
        parse_frames(options.max_frames) if options.max_frames else Options.most_frames,
        without=None if options.without is None else parse_without(options.without),
        speed=parse_speed(options.speed or ""),
        **{name: getattr(options, name) for name in _SWITCHES},
    )


def _check_nothing_is_lost(path: Path, options: argparse.Namespace) -> None:
    for each in (path, key_path(path)) if options.worksheet else (path,):
        reading = options.file is not None and os.path.exists(each) and each.samefile(options.file)
        if held := "the file being read" if reading else work_in(each):
            raise InputError(f"That would replace {each.name}, {held}. Choose another OUT, or add --force.")


def _at_step(scene: Scene, step: str) -> Scene:
    run = Run(scene.experiment)
    if step != "end":
        number = whole(0, MAX_STEPS)(step, "--step")
        with_progress(run.grow(number), "Training")
        return replace(scene, step=run.at(number).step)
    runs = [run, *(Run(scene.experiment.restarted(scene.data, **asdict(pin))) for pin in scene.pins)]
    for each in runs:
        with_progress(each.grow(), "Training")
    return replace(scene, step=max(each.last_new_step for each in runs))


def export(source: Source, options: argparse.Namespace) -> None:
    """Write OUT, in the format that its suffix names."""
    path, document, scene = Path(options.output), source.document, source.document.scene
    chosen = _chosen(options, kind := format_of(path))
    if not (chosen.all_scenes or kind is FORMATS[SUFFIX] or (kind.drawn and scene.has_text)):
        source.check_points()
    if not options.force and not options.frames:
        _check_nothing_is_lost(path, options)
    alone = len(document.scenes) == 1 and options.exercise is None and not chosen.all_scenes
    if step := options.step or "end" * (kind.drawn and alone and not scene.step):
        document = document.with_scene(_at_step(scene, step))
    if kind.drawn:
        check_system(display=False)
        application(display=False)
    with_progress(stopped_between_slices(kind.write(path, document, chosen)), "Exporting")
