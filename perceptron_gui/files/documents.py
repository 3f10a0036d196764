"""`.perceptron` files. docs/file-format.md describes them."""

import codecs
import contextlib
import re
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from perceptron_gui.core.data.dataset import PLAIN_CLASSES, Dataset
from perceptron_gui.core.document.scene import DIRECTIONS, WORDS, Advance, Document, Scene, Task, document_of
from perceptron_gui.core.document.view import Count, View
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.limits import MAX_FILE_BYTES, check_size
from perceptron_gui.core.numbers.arrays import Floats
from perceptron_gui.core.settings.settings import DEFAULTS, Settings
from perceptron_gui.core.training.experiment import Experiment, Stage
from perceptron_gui.files.origin import Origin, origin_of, write_unless_changed
from perceptron_gui.files.reading import read_bytes

SUFFIX = ".perceptron"
VERSION = 4
_VALUES_A_PIECE = 20_000
_SIGNATURE = re.compile(rb'(\xef\xbb\xbf)?\s*\{.*"format"\s*:\s*"perceptron"', re.DOTALL)
_BETWEEN_ROWS = re.compile(rb"\]\s*,")


# A setting that is left out stays unset, since its default depends on the rule and the textbook.
_Given: Any = msgspec.defstruct(
    "Settings",
    [
        (name, hint | msgspec.UnsetType, msgspec.UNSET)
        for name, hint in typing.get_type_hints(Settings).items()
    ],
    forbid_unknown_fields=True,
)


class _Heading(msgspec.Struct):
    format: Literal["perceptron"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Stage(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    step: Count = 0
    features: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    classes: tuple[str, str] = PLAIN_CLASSES
    ids: list[int] | None = None
    points: msgspec.Raw  # decoded in pieces, since there may be a million


class _View(View, frozen=True, kw_only=True):
    """A view of any version. Up to version 2 there were three more tools, and a tab for the updates."""

    tool: Literal["points", "spray", "erase", "select", "line", "probe"] = "points"  # type: ignore[assignment]
    tab: Literal["step", "points", "proof", "compare", "views", "history"] = "step"  # type: ignore[assignment]


class _Scene(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    title: str = ""
    caption: str = ""
    text: str = ""
    answer: str = ""
    notes: str = ""
    task: Task | None = None
    first_step: Count | None = None
    layout: str | None = None
    step: Count = 0
    advance: Advance = "stage"
    presses: Annotated[int, msgspec.Meta(ge=1, le=10_000)] | None = 3
    example: bool = False
    settings: _Given = msgspec.field(default_factory=_Given)
    pins: tuple[_Given, ...] = ()
    view: _View = _View()
    stages: list[_Stage]


class _File(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: Literal["perceptron"]
    version: Annotated[int, msgspec.Meta(ge=1, le=VERSION)]
    current: Count = 0
    scenes: list[_Scene]


_PLAIN_FIELDS = (*WORDS, *DIRECTIONS, "step", "example")


def is_document(path: Path) -> bool:
    """Whether a file is named like a document or, as a backup may, begins like one."""
    if path.suffix.lower() == SUFFIX:
        return True
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return bool(_SIGNATURE.match(file.read(4096)))
    return False


def load_document(path: Path) -> Job[Document]:
    """The document in a file of any released version."""
    return (yield from open_document(path))[0]


def open_document(path: Path) -> Job[tuple[Document, Origin | None]]:
    """The document, and where to save it. A backup under another suffix is not saved over."""
    content = read_bytes(path)
    origin = (yield from origin_of(path, content)) if path.suffix.lower() == SUFFIX else None
    content = content.removeprefix(codecs.BOM_UTF8)  # some editors add the mark
    try:
        file, scenes = _decoded(content), []
        for saved in file.scenes:
            scenes.append((yield from _scene(saved, file.version)))
        return document_of(scenes, file.current), origin
    except _Newer as newer:
        raise InputError(
            f"{path.name} was saved by a newer version of this program (format {newer}; this one reads "
            f"up to {VERSION}). Upgrade to open it."
        ) from None
    except InputError as error:
        raise InputError(f"{path.name} cannot be opened. {error}") from None
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        cause = _with_line(str(error), content)
        raise InputError(f"{path.name} is damaged, or is not a perceptron document: {cause}") from None


def _with_line(message: str, content: bytes) -> str:
    """The decoder counts bytes, and editors count lines."""

    def line(byte: re.Match[str]) -> str:
        newlines = content.count(b"\n", 0, int(byte[1]))
        return f"(line {newlines + 1:,})"

    return re.sub(r"\(byte (\d+)\)", line, message)


class _Newer(Exception):
    pass


def _decoded(content: bytes) -> _File:
    try:
        return msgspec.json.decode(content, type=_File)
    except msgspec.ValidationError:
        if (version := msgspec.json.decode(content, type=_Heading).version) > VERSION:
            raise _Newer(version) from None
        raise


def _settings(saved: _Given, version: int) -> Settings:
    """Checked, and brought up to date."""
    values = msgspec.structs.asdict(saved)
    settings = DEFAULTS.changed(
        **{name: value for name, value in values.items() if value is not msgspec.UNSET}
    )
    if version < 2 and settings.model == "network":
        return settings.changed(scale_inputs=False)
    return settings


def _view(saved: _View) -> View:
    """Brought up to date: what those tools did needs none now, and the updates are among the steps."""
    tool = saved.tool if saved.tool in ("spray", "erase") else "points"
    return View(**msgspec.structs.asdict(saved)).but(tool=tool, tab=saved.tab.replace("history", "step"))


def _scene(saved: _Scene, version: int) -> Job[Scene]:
    stages = []
    for stage in saved.stages:
        rows = yield from _rows(memoryview(stage.points), len(stage.features))
        data = Dataset(
            rows[:, :-1], rows[:, -1], features=stage.features, classes=stage.classes, ids=stage.ids
        )
        stages.append(Stage(stage.step, data))
    pins = tuple(_settings(pin, version) for pin in saved.pins)
    experiment = Experiment(_settings(saved.settings, version), tuple(stages))
    return Scene(
        experiment,
        pins=pins,
        view=_view(saved.view),
        **{name: getattr(saved, name) for name in _PLAIN_FIELDS},
    )


def _rows(text: memoryview, features: int) -> Job[Floats]:
    pieces, done, count = [np.empty((0, features + 1))], 0, 0
    while done < len(text):
        gap = _BETWEEN_ROWS.search(text, done + 10 * _VALUES_A_PIECE)
        piece = b"[" * bool(done) + bytes(text[done : gap and gap.start()]) + b"]]" * bool(gap)
        rows = msgspec.json.decode(piece, type=list[tuple[float, ...]])
        if set(map(len, rows)) - {features + 1}:
            raise InputError(f"Every point needs {features + 1} numbers: its features, then its label.")
        check_size(count := count + len(rows), features)
        pieces.append(np.array(rows).reshape(-1, features + 1))
        done = gap.end() if gap else len(text)
        yield done / len(text)
    return np.concatenate(pieces)


def save_document(path: Path, document: Document, known: Origin | None = None) -> Job[Origin]:
    """Raises FileChangedError if `path` is the `known` file and someone else has changed it."""
    return write_unless_changed(path, document_bytes(document), known)


def document_bytes(document: Document) -> Iterator[bytes]:
    """A document's file, in pieces. One that would be too large to open again is refused."""
    size = 0
    for piece in _text(document):
        encoded = piece.encode("utf-8", "replace")
        if (size := size + len(encoded)) > MAX_FILE_BYTES:
            raise InputError(
                f"The document passes the limit of {MAX_FILE_BYTES // 10**6} MB, so it was not saved."
            )
        yield encoded


def _json(value: Any) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _lines(fields: dict[str, Any], indent: int) -> str:
    return "".join(f'{" " * indent}"{name}": {_json(value)},\n' for name, value in fields.items())


def _text(document: Document) -> Iterator[str]:
    """JSON laid out for people: one field or one point a line."""
    heading = {"format": "perceptron", "version": VERSION, "current": document.current}
    yield "{\n" + _lines(heading, 2) + '  "scenes": ['
    for number, scene in enumerate(document.scenes):
        fields = {name: getattr(scene, name) for name in _PLAIN_FIELDS} | {
            "view": scene.view,
            "pins": scene.pins,
            "settings": scene.experiment.settings,
        }
        yield "," * bool(number) + "\n    {\n" + _lines(fields, 6) + '      "stages": ['
        for stage in scene.experiment.stages:
            data = stage.data
            fields = {"step": stage.step, "features": data.features, "classes": data.classes}
            if not np.array_equal(data.ids, np.arange(len(data))):
                fields["ids"] = data.ids.tolist()
            yield "," * bool(stage.step) + "\n        {\n" + _lines(fields, 10) + '          "points": ['
            size = 1 + _VALUES_A_PIECE // (data.dimension + 1)
            for first in range(0, len(data), size):
                rows = zip(
                    *data.X[first : first + size].T.tolist(),
                    data.y[first : first + size].tolist(),
                    strict=True,
                )
                yield "," * bool(first) + _json(list(rows))[1:-1].replace(" [", "[").replace(
                    "[", "\n            ["
                )
            yield "\n          ]\n        }"
        yield "\n      ]\n    }"
    yield "\n  ]\n}\n"
