import warnings

import pytest

from perceptron_gui.core.jobs import finish
from perceptron_gui.files.tables import Reading, TableReader, read_table


@pytest.fixture
def saved(tmp_path):
    """A file with this text or these bytes."""

    def saved(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saved


@pytest.fixture
def read(saved):
    """`read_table` on such a file, without its warning."""

    def read(content, **answers):
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return read_table(saved(content), **answers)

    return read


@pytest.fixture
def propose(saved):
    """What the reader proposes for such a file."""
    return lambda content, **answers: finish(TableReader(saved(content)).read(Reading(**answers)))
