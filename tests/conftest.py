import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp_cls():
    from perceptron_gui.ui.finder import Application

    return Application


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """Preferences, logs and unsaved work stay out of the real home folder, in child processes too."""
    monkeypatch.setenv("PERCEPTRON_GUI_DATA", str(tmp_path / "data"))


@pytest.fixture
def user(qtbot, monkeypatch):
    from tests.ui.user import User

    someone = User(qtbot, monkeypatch)
    yield someone
    someone.leave()
