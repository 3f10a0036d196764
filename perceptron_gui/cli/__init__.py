"""The command line: arguments in, results out."""

from perceptron_gui.cli.program import main

__all__ = ["main"]
