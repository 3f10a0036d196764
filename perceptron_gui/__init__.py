"""Watch a perceptron learn, with exact numbers. These names need no display and import no Qt."""

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.errors import InputError
lazy from perceptron_gui.core.api import separability, train
lazy from perceptron_gui.files.tables import read_table

__all__ = ["Dataset", "InputError", "read_table", "separability", "train"]
