"""The cursor: which step of the run is on screen, and the training that it takes to get there."""

import math
from collections.abc import Callable

from perceptron_gui.core.data.dataset import Dataset
from perceptron_gui.core.document.scene import END, Scene
from perceptron_gui.core.errors import InputError
from perceptron_gui.core.jobs import Job
from perceptron_gui.core.settings.settings import Settings
from perceptron_gui.core.training.experiment import Experiment, fitted
from perceptron_gui.core.training.frame import Frame
from perceptron_gui.core.training.run import Run
from perceptron_gui.session.editor import Editor
from perceptron_gui.session.messages import Messages
from perceptron_gui.session.worker import Task, Worker

ALL_PARTS = 4
PATIENCE = 0.004  # seconds that a repaint may wait for results, in all


def _reach(runs: list[Run]) -> int:
    """The furthest that the cursor can go without more training. Pinned runs may outlast the main one."""
    unfinished = [run.reached for run in runs if not run.ended]
    return min(unfinished) if unfinished else max(run.reached for run in runs)


class Cursor:
    """Follows the editor's scene with a run, its pinned runs and a frame, and reports each move."""

    def __init__(
        self,
        editor: Editor,
        worker: Worker,
        messages: Messages,
        on_move: Callable[[], object],
        run: Run | None,
    ) -> None:
        """What an earlier `run` has worked out is not worked out again."""
        self._editor, self._worker, self._messages, self._on_move = editor, worker, messages, on_move
        self._seeking: Task | None = None
        self._looking_ahead: Task | None = None  # a seek that only finds out whether this step is the last
        self._short = False  # whether training had yet to reach the step when the frame was taken
        self.run = run or Run(Scene().experiment)
        self.frame: Frame = self.run.frame(0)
        self.parts = ALL_PARTS
        """How many of the four parts of the step have been revealed."""
        self.shown_frame = self.frame
        """The same as `frame`; but while a step is only partly revealed, the frame before it."""
        self.pinned: list[Run] = []
        self._pins: dict[tuple[int, Settings], tuple[Dataset, Run | None]] = {}

    @property
    def step(self) -> int:
        """The step that the scene is at, or on its way to."""
        return self._editor.scene.step

    @property
    def runs(self) -> list[Run]:
        """The run, and then the pinned ones."""
        return [self.run, *self.pinned]

    @property
    def reached(self) -> int:
        """The furthest step that needs no more training."""
        return _reach(self.runs)

    @property
    def at_end(self) -> bool:
        """Whether no run has another step."""
        return all(run.ended for run in self.runs) and self.step >= self.reached

    @property
    def at_an_ending(self) -> bool:
        """Whether the cursor is at the end, or at the first repeat of a cycle, or on its way to either."""
        return self.step == END or (self.step > 0 and (self.at_end or self.frame.closes_loop))

    @property
    def ends_in_loop(self) -> bool:
        """Whether the cursor rests where the run is seen to go round for ever."""
        return self.at_an_ending and self.parts == ALL_PARTS and self.frame.cycle is not None

    @property
    def catching_up(self) -> bool:
        """Whether the frame is a stand-in, while a new run is trained as far as the scene's step."""
        return self.seeking and self._short

    @property
    def seeking(self) -> bool:
        """Whether a move is still under way."""
        return self._seeking in self._worker.tasks

    @property
    def moving(self) -> bool:
        """Whether the step on screen is about to change."""
        return self.seeking and self._seeking is not self._looking_ahead

    @property
    def few_points(self) -> bool:
        """Whether work on the points is quick enough to try before the next repaint."""
        return self.shown_frame.data.X.size <= 20_000

    def follow(self) -> None:
        """Catch up with a change to the scene."""
        experiment = self._editor.scene.experiment
        if self.run.experiment is not experiment:
            self.run = Run(experiment, self.run)
        self._place(self.step, ALL_PARTS)
        self.go(self.ending(0) if self.step == END else self.grown(self.step))
        self._looking_ahead = self._seeking if self.frame.step == self.step else None

    def seek(self, step: float, parts: int = ALL_PARTS) -> None:
        """Move, once the run has got there. Infinity means the end."""
        self.go(self.grown(step), parts)

    def finish(self) -> None:
        """Move to the end, or to the first repeat of a cycle."""
        self.go(self.ending())

    def ending(self, since: int | None = None) -> Job[int]:
        """The last step; or the first repeat of a cycle, if that comes after the cursor or another step."""
        end, loops = (yield from self.grown(math.inf)), [run.last_new_step for run in self.runs]
        return min(end, max(loops)) if (self.step if since is None else since) < max(loops) else end

    def grown(self, step: float) -> Job[int]:
        """Work the run, and the pins that go with its points there, out to that step."""
        run = self.run
        yield from run.grow(step)
        pinned = self._pins_on(run.segment_at(int(min(max(0, step), run.reached))).split.data)
        for pin in pinned:
            yield from pin.grow(step)
        return int(min(max(0, step), _reach([run, *pinned])))

    def go(self, find: Job[int], parts: int = ALL_PARTS, label: str = "Training") -> None:
        """Move to the step that a job finds, in place of any move still under way."""

        def arrive(step: int) -> None:
            self._place(step, parts)
            self._on_move()

        self._worker.cancel(self._seeking)
        shown, under_way = self.frame, self.run.reached > self.frame.stage_start.step
        self._seeking = self._worker.start(find, arrive, label, PATIENCE * (self.few_points or under_way))
        if self.frame is shown:
            self._on_move()

    def is_waiting_for(self, task: Task) -> bool:
        """Whether that task is the move under way."""
        return task is self._seeking

    def stop_at_reached(self) -> None:
        """Give up the move under way, and keep the ground that training has gained."""
        self._worker.cancel(self._seeking)
        self._place(self.reached, ALL_PARTS)
        self._on_move()

    def _place(self, step: int, parts: int) -> None:
        self._editor.note_step(step)
        self.frame = self.run.frame(step)
        self.parts = parts if self.frame.step == step > 0 else ALL_PARTS
        self.shown_frame = self.run.frame(max(0, step - 1)) if self.parts < ALL_PARTS else self.frame
        self.pinned = self._pins_on(self.shown_frame.data)
        self._short = step > self.reached

    def _pins_on(self, data: Dataset) -> list[Run]:
        """Runs are kept for these points and for those on screen. A pin that cannot run says so once."""
        scene = self._editor.scene
        keys = [(id(data), fitted(pin, scene.experiment.stages[0].data, data)) for pin in scene.pins]
        known = {key: self._pins[key] for key in keys if key in self._pins}
        for key in keys:
            if key not in known:
                try:
                    known[key] = data, Run(Experiment.of(data, key[1]))
                except InputError as error:
                    known[key] = data, None
                    self._messages.refuse(f"A pinned run is left out. {error}")
        self._pins = {
            key: kept for key, kept in self._pins.items() if kept[0] is self.shown_frame.data is not data
        } | known
        return [run for key in keys if (run := known[key][1])]
