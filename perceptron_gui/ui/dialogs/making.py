"""Ready-made points: the examples, generated sets and exercises."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from perceptron_gui.core.document.new_scenes import blank_scene, scene_of, truth_table_scene
from perceptron_gui.core.document.scene import Scene
from perceptron_gui.core.limits import MAX_FEATURES, MAX_POINTS
from perceptron_gui.core.models.catalogue import MODELS
from perceptron_gui.core.numbers.parsing import parse_number, parse_numbers
from perceptron_gui.core.settings.checks import whole
from perceptron_gui.core.settings.settings import DEFAULTS, NOTATION_SETTINGS, SPECS, Settings
from perceptron_gui.core.teaching.truth_tables import truth_table
from perceptron_gui.core.text.settings_text import describe
from perceptron_gui.files.bundled import example, example_files
from perceptron_gui.session import scene_edits
from perceptron_gui.session.session import Session
from perceptron_gui.ui.dialogs.form import Form
from perceptron_gui.ui.side_views.truth_tables import load_table, tables
from perceptron_gui.ui.widgets.actions import Actions
from perceptron_gui.ui.widgets.layout import label
lazy from perceptron_gui.core.data.generators import SHAPES, Recipe, generate
lazy from perceptron_gui.core.teaching.exercise import USUAL_POINTS, USUAL_UPDATES, exercise_scene

_SUBMENUS = {"4": "Ways out of XOR", "5": "Comparing runs"}  # by the first digit of an example's file
BLANKS: dict[str, Callable[[], Scene]] = {
    "Points on a line (1-D)": partial(blank_scene, 1),
    "Points in the plane (2-D)": partial(blank_scene, 2),
    "Points in space (3-D)": partial(blank_scene, 3),
    **{
        f"A truth table of {inputs} inputs": partial(
            lambda rows: truth_table_scene(truth_table([0] * rows)), 2**inputs
        )
        for inputs in (2, 3)
    },
}


def begin_by_hand(session: Session, name: str) -> None:
    """Load one of the `BLANKS`, for the user to fill in."""
    scene_edits.load_ready_made(session, "Begin by hand", BLANKS[name]())


def list_examples(menu: QMenu, session: Session, actions: Actions) -> None:
    """Fill the Examples menu, unless it has been filled already."""
    if not menu.isEmpty():
        return
    group, target = "", menu
    for name, file in example_files().items():
        if group != file.name[0]:
            group = file.name[0]
            menu.addSeparator()
            target = menu.addMenu(_SUBMENUS[group]) if group in _SUBMENUS else menu
            target.setToolTipsVisible(True)
        scene = example(name).scene
        load = partial(scene_edits.load_ready_made, session, "Load example", scene)
        target.addAction(scene.title, partial(actions.do, load)).setToolTip(scene.caption)
    truth = menu.addMenu("All 16 truth tables")
    truth.addAction(
        "Show the gallery", lambda: session.editor.look(session.view.but(tab="views", side="truth"))
    )
    truth.addSeparator()
    for table in tables():
        truth.addAction(table.name, partial(load_table, session, table))
    menu.addSeparator()
    menu.addMenu(actions.menus["Begin by hand"])
    menu.addActions([actions.actions["generate"], actions.actions["exercise"]])


def generate_points(parent: QWidget, session: Session) -> None:
    """Ask for a shape, a size and a seed, and load the points that they give."""
    form, usual = Form(parent, "Generate points", "Generate"), Recipe()
    shape = form.choice(
        "Shape", "How the two classes lie", {name: title for name, (title, _) in SHAPES.items()}
    )
    count = form.text("Points", "How many in all", usual.count)
    features = form.text("Features", "How many numbers describe each point", usual.features)
    spread = form.text("Spread", "The standard deviation of the noise", usual.spread)
    centre = "For clouds only. Features that are left out are centred on 0."
    plus = form.text(
        session.notation.fill("Centre of {plus}"), centre, ", ".join(map(str, usual.positive_centre))
    )
    minus = form.text(
        session.notation.fill("Centre of {minus}"), centre, ", ".join(map(str, usual.negative_centre))
    )
    skew = form.tick("Random covariance", "Stretch and turn each class's noise at random")
    seed = form.text("Seed", SPECS["seed"].help, usual.seed)

    def submit() -> None:
        recipe = Recipe(
            shape(),
            whole(2, MAX_POINTS)(count(), "Points"),
            whole(1, MAX_FEATURES)(features(), "Features"),
            parse_number(spread(), "The spread"),
            parse_numbers(plus(), "Each coordinate of a centre"),
            parse_numbers(minus(), "Each coordinate of a centre"),
            skew(),
            SPECS["seed"].clean(seed(), "The seed"),
        )
        scene_edits.load_ready_made(session, "Generate points", scene_of(generate(recipe), DEFAULTS))

    form.ask(submit)


def problem_settings(form: Form, session: Session) -> Callable[[], Settings]:
    """The settings for a new problem. If the open scene has unusual ones, the form offers them."""
    own = session.scene.experiment.settings
    plain = DEFAULTS.written_like(own)
    names = [name for name in own.unusual() if name not in ("seed", *NOTATION_SETTINGS)]
    if not names or not MODELS[own.model].linear:
        return lambda: plain
    kept = form.tick("Use this scene's settings", "Without them, the problem has the textbook's defaults")
    form.rows.addRow(
        "",
        label(
            f"They are: {', '.join(describe(own, name, session.notation) for name in names)}", "muted", True
        ),
    )
    return lambda: own if kept() else plain


def new_exercise(parent: QWidget, session: Session) -> None:
    """Ask for the numbers of updates and points, and a seed; then find such an exercise and load it."""
    about = "Small whole numbers that converge in a set number of updates. Each seed gives another problem."
    form = Form(parent, "New exercise", "Make it", about)
    updates = form.text("Updates", "How many updates the run takes", USUAL_UPDATES)
    points = form.text("Points", "How many points there are", USUAL_POINTS)
    seed = form.text("Seed", "A student's number, for instance", 1)
    settings = problem_settings(form, session)

    def submit() -> None:
        job = exercise_scene(updates(), points(), seed(), settings())
        session.worker.start(
            job, partial(scene_edits.load_ready_made, session, "New exercise"), "Looking for an exercise"
        )

    form.ask(submit)
