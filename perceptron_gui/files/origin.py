"""Which file a document belongs in, and whether someone else has changed that file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
lazy import hashlib

from perceptron_gui.core.jobs import Job
from perceptron_gui.files.saving import replacing, write_pieces

_BYTES_A_SLICE = 1_000_000


@dataclass(frozen=True)
class Origin:
    """A file, with a digest of what it held when it was last read or written here."""

    path: Path
    digest: str


class FileChangedError(Exception):
    """The file holds something that this window has not seen, so it was left as it is."""


def _digest(pieces: Iterable[bytes]) -> Job[str]:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
        yield None
    return digest.hexdigest()


def origin_of(path: Path, content: bytes) -> Job[Origin]:
    """The origin of a document that was read from these bytes."""
    pieces = (content[at : at + _BYTES_A_SLICE] for at in range(0, len(content), _BYTES_A_SLICE))
    return Origin(path.absolute(), (yield from _digest(pieces)))


def write_unless_changed(path: Path, pieces: Iterable[bytes], known: Origin | None) -> Job[Origin]:
    """Write a file. If it is the `known` one and has changed, raise FileChangedError instead."""
    digest = hashlib.sha256()

    def digested() -> Iterator[bytes]:
        for piece in pieces:
            digest.update(piece)
            yield piece

    with replacing(path) as file:
        yield from write_pieces(file, digested())
        if known and path.exists() and known.path.exists() and path.samefile(known.path):
            with path.open("rb") as old:
                found = yield from _digest(iter(partial(old.read, _BYTES_A_SLICE), b""))
            if found not in (known.digest, digest.hexdigest()):
                raise FileChangedError
    return Origin(path.absolute(), digest.hexdigest())
