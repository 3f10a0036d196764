"""Output that cannot be delivered."""

import os
import subprocess
import sys

import pytest


def printing_to(output, line):
    command = [sys.executable, "-m", "perceptron_gui", *line.split()]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, env=buffered, stdout=output, stderr=subprocess.PIPE, encoding="utf-8")
    return done.returncode, done.stderr


@pytest.mark.parametrize("line", ["train --example and", "check --help"])
def test_a_closed_pipe_is_no_fault(line):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert printing_to(pipe, line) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_one_message():
    with open("/dev/full", "wb") as full:
        status, error = printing_to(full, "train --example and")
    assert (status, error) == (2, "Could not write the output: No space left on device.\n")
