"""PyInstaller's recipe for an app that needs no Python. docs/installing.md gives the command."""

from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

PROGRAM = "perceptron-playground"
ROOT = Path(CONF["specpath"]).parent
ICON = str(Path(CONF["workpath"], "app.png"))  # PyInstaller converts a PNG to each system's own format

drawing = QImageReader(str(ROOT / "resources/icons/app.svg"))
drawing.setScaledSize(QSize(1024, 1024))
drawing.read().save(ICON)

found = Analysis(
    [ROOT / "perceptron_gui/__main__.py"],
    datas=[
        (ROOT / "resources", "resources"),
        (ROOT / "docs", "docs"),
        *collect_data_files("ziamath"),
        *collect_data_files("latex2mathml"),
    ],
    hiddenimports=["ziamath.fonts"],
    excludes=["matplotlib", "scipy", "tkinter"],  # pyqtgraph and Pillow would bring any that are installed
    module_collection_mode={"perceptron_gui.core.rules": "py"},  # an exported script copies a rule's source
)
program = EXE(PYZ(found.pure), found.scripts, name=PROGRAM, icon=ICON, console=False, exclude_binaries=True)
folder = COLLECT(program, found.binaries, found.datas, name=PROGRAM)

# Only macOS makes a bundle. Its list of document types is what lets the Finder hand files over.
BUNDLE(
    folder,
    name="Perceptron playground.app",
    icon=ICON,
    version=version("perceptron-gui"),
    info_plist={
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Perceptron document",
                "CFBundleTypeExtensions": ["perceptron"],
                "CFBundleTypeRole": "Editor",
            },
            {
                "CFBundleTypeName": "Table",
                "LSItemContentTypes": ["public.plain-text", "public.spreadsheet"],
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
            },
        ]
    },
)
