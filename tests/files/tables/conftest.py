import pytest

from perceptron_gui.files.tables import read_table


@pytest.fixture
def read(tmp_path):
    """`read_table` on a file with this text or these bytes."""

    def read(content, **answers):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **answers)

    return read
