"""The run as a looping GIF or as numbered frames. Each frame is written as it is drawn."""

import contextlib
import itertools
import os
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops
from PySide6.QtGui import QImage

from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.files.saving import new_draft, remove_draft, replacing
from perceptron_gui.ui.export.figure import encoded, new_figure
from perceptron_gui.ui.export.options import Options
from perceptron_gui.ui.slides.still import Still
from perceptron_gui.ui.theme import LIGHT

_SECONDS, _HOLD_MS = 14, 2000


def _steps(figure: Still, most: int) -> Job[list[int]]:
    """The start, every update and the end; or an even sample of them if there are too many."""
    session = figure.session
    session.cursor.seek(0)
    end = yield from session.cursor.ending()
    run = max(session.cursor.runs, key=lambda run: run.last_new_step)
    updates = run.updates_by(end)
    chosen = np.unique(np.linspace(1, updates, min(updates, most - 2)).round().astype(int)).tolist()
    return sorted({0, *map(run.step_of, chosen), end})


def _show(figure: Still, step: int) -> Job[None]:
    figure.session.cursor.seek(step)
    return figure.settle()


def _pillow(image: QImage) -> Image.Image:
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX")


def write_gif(path: Path, scene: Scene, options: Options) -> Job[None]:
    """Write the run as a looping GIF that pauses on its last frame."""
    with contextlib.closing(new_figure(scene, options)) as figure, replacing(path) as file:
        steps = yield from _steps(figure, options.most_frames)
        size = options.size
        samples = Image.new("RGB", (3 * size[0], size[1]))
        for number, step in enumerate((steps[len(steps) // 3], steps[len(steps) // 2], steps[-1])):
            yield from _show(figure, step)
            samples.paste(_pillow(figure.image()), (number * size[0], 0))
            yield None
        palette = _palette(samples)
        speed = options.speed or min(1000 / 60, max(1000 / 600, len(steps) / _SECONDS))
        pause = 10 * round(100 / speed)  # a GIF counts in hundredths of a second
        previous = None
        for number, step in enumerate(steps):
            yield from _show(figure, step)
            frame = _pillow(figure.image())
            yield number / len(steps)
            box = (previous and ImageChops.difference(frame, previous).getbbox()) or (0, 0, *size)
            part, previous = frame.crop(box).quantize(palette=palette, dither=Image.Dither.NONE), frame
            if not number:
                file.writelines(GifImagePlugin.getheader(part, info={"loop": 0, "optimize": False})[0])
            file.writelines(
                GifImagePlugin.getdata(
                    part, box[:2], duration=max(pause, _HOLD_MS) if step == steps[-1] else pause
                )
            )
            yield number / len(steps)
        file.write(b";")


def _palette(samples: Image.Image) -> Image.Image:
    """The backgrounds are kept exactly, since quantizing would blend those that are alike."""
    exact = [LIGHT.colour(role).getRgb()[:3] for role in ("paper", "panel", "plus_tint", "minus_tint")]  # type: ignore[index]
    palette = samples.quantize(255 - len(exact), Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    palette.putpalette([*itertools.chain(*exact), *(palette.getpalette() or ())])
    return palette


def write_frames(folder: Path, scene: Scene, options: Options) -> Job[None]:
    """The folder appears only once it is whole."""
    if os.path.lexists(folder):
        raise InputError(f"{folder} exists already. The frames need a new folder.")
    draft = new_draft(folder)
    try:
        draft.mkdir()
        with contextlib.closing(new_figure(scene, options)) as figure:
            steps = yield from _steps(figure, options.most_frames)
            for number, step in enumerate(steps):
                yield from _show(figure, step)
                (draft / f"{number:04}.png").write_bytes(encoded(figure, ".png"))
                yield number / len(steps)
        draft.rename(folder)
    except OSError as error:
        raise InputError(f"Could not write {folder}: {error.strerror}.") from error
    finally:
        remove_draft(draft)
