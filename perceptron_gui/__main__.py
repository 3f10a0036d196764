"""Runs the program, for `python -m perceptron_gui`."""

import sys

from perceptron_gui.cli import main

sys.exit(main())
