"""The examples, the lesson and the icons that come with the program."""

from pathlib import Path

from perceptron_gui.core.document.scene import Document
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import finish
from perceptron_gui.files.documents import SUFFIX, load_document


def _shipped(folder: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it alongside."""
    package = Path(__file__).parents[1]
    installed = package / f"_{folder}"
    return installed if installed.is_dir() else package.parent / folder


def resource(name: str) -> Path:
    """The path of a file or folder among the bundled resources."""
    return _shipped("resources") / name


def manual(page: str) -> Path:
    """The path of a page of the bundled documentation, such as "guide.md"."""
    return _shipped("docs") / page


def example_files() -> dict[str, Path]:
    """By name, in menu order. The file `21-xor.perceptron` is the example "xor", in group 2."""
    files = sorted(resource("examples").glob(f"*{SUFFIX}"))
    return {file.stem.partition("-")[2]: file for file in files}


def example(name: str) -> Document:
    """The document of the example with this name, or of the "lesson"."""
    files = example_files() | {"lesson": resource(f"lesson{SUFFIX}")}
    if name not in files:
        raise InputError(f"There is no example “{name}”. The examples are {', '.join(files)}.")
    return finish(load_document(files[name]))
