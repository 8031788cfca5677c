"""What the lab does with files. It has no widgets, so tests drive it without a browser."""

from dataclasses import replace
from pathlib import Path

from lettersgda.base.atomic import replace_file
from lettersgda.base.progress import Progress
from lettersgda.base.wording import counted, listed
from lettersgda.classroom.gathering import holds_sets
from lettersgda.classroom.merging import join_files
from lettersgda.classroom.report.page import report_html, reported_letters, tasks_with_letters
from lettersgda.ink import TrainingSet
from lettersgda.io.load import Opened, Options, load, open_file
from lettersgda.io.pictures import PICTURE_SUFFIXES
from lettersgda.io.starter import with_starter, without_starter
from lettersgda.io.tables.table import Table
from lettersgda.lab.state import LabState
from lettersgda.recognizer import Recognizer


def are_pictures(paths: list[Path]) -> bool:
    return all(path.suffix.lower() in PICTURE_SUFFIXES for path in paths)


def are_several_sets(paths: list[Path], options: Options) -> bool:
    return not are_pictures(paths) and (len(paths) > 1 or holds_sets(paths[0], options.encoding))


class LabFiles:
    def __init__(self, state: LabState, progress: Progress = None) -> None:
        self.state, self._progress = state, progress

    def read(self, paths: list[Path], options: Options, sign: bool = False) -> Opened:
        """What the files hold. Nothing in the lab changes yet. `sign` takes missing writers from files' names."""
        if are_pictures(paths):
            return Opened(sum(map(load, paths), TrainingSet()), [])
        if are_several_sets(paths, options):
            joined = join_files(paths, options, self._progress, sign)
            if not len(joined.letters):
                raise ValueError(f"None of the files gave a drawing. {' '.join(joined.problems[:3])}")
            return Opened(joined.letters, joined.problems + joined.notes)
        opened = open_file(paths[0], options, self._progress)
        if isinstance(opened.content, Table):
            return opened
        if not (letters := without_starter(opened.content)):
            raise ValueError(
                f"{paths[0].name} holds no drawings{', but for the starter letters' * bool(opened.content)}."
            )
        return replace(opened, content=letters)

    def merge(self, letters: TrainingSet, name: str, own_name: str | None = None) -> str:
        """Put the letters in the pool. Returns what happened, in words."""
        with self.state.editing() as pool:
            merged = pool.merge(letters, name, own_name)
        writers = len(set(merged.added.writers))
        by_whom = f" by {writers} writers" * (writers > 1)
        news = f"Added {counted(len(merged.added), 'drawing')}{by_whom} from {name}."
        if labelled := len(merged.undo) - len(merged.added):
            news += f" Labelled {counted(labelled, 'drawing')} that you had."
        if merged.duplicates > labelled:
            news += f" Dropped {counted(merged.duplicates - labelled, 'duplicate')}."
        if merged.conflicts:
            pairs = [f"{held.label} and not {lost}" for held, lost in merged.conflicts]
            news += f" Where the labels differ, yours stay: {listed(pairs)}."
        return news + " To undo this, see Examples." * bool(merged.undo)

    def letters(self, starter_too: bool = False) -> TrainingSet:
        if not (letters := (with_starter if starter_too else without_starter)(self.state.workspace.letters)):
            raise ValueError("There are no letters of yours yet. Draw some, or include the starter letters.")
        return letters

    def features(self, starter_too: bool = False, decimal_comma: bool = False) -> bytes:
        task = self.state.settings.task
        letters = task.select(self.letters(starter_too))
        return Table.measure(task.features, letters).csv(decimal_comma)

    def report(self) -> bytes:
        """On the student's own letters, for each task that has some."""
        (state := self.state).catch_up()
        letters = reported_letters(state.workspace)
        tasks = tasks_with_letters(state.tasks, letters)
        if not tasks or state.settings.task.letters is None:
            tasks.append(state.settings.task)
        try:
            return report_html(tasks, letters, self._progress).encode()
        finally:
            if self._progress:
                self._progress(1)

    def path(self, typed: str) -> Path:
        if not (typed := typed.strip().strip('"')):  # Windows quotes a copied path
            raise ValueError("Type a file's name first.")
        return self.state.workspace.folder / Path(typed).expanduser()

    def target(self, typed: str) -> Path:
        """Where to save. The suffix says what is saved, and is .jsonl unless another is typed."""
        if not (path := self.path(typed)).suffix:
            return path.with_suffix(".jsonl")
        if path.suffix.lower() not in (".jsonl", ".json", ".txt", ".csv", ".html"):
            raise ValueError(
                "Give a name that ends in .jsonl for letters, .csv for features, or .html for the report."
            )
        return path

    def save(self, path: Path, starter_too: bool = False, decimal_comma: bool = False) -> str:
        """The features for a .csv, the report for a .html, and otherwise the letters."""
        if path.resolve() == self.state.workspace.path.resolve():
            raise ValueError(f"{path.name} is saved after each drawing. For a copy, choose another name.")
        self.state.workspace.folder.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() == ".csv":
            replace_file(path, [self.features(starter_too, decimal_comma)])
            return f"Saved the features to {path}"
        if path.suffix.lower() == ".html":
            replace_file(path, [self.report()])
            return f"Saved the report to {path}"
        (letters := self.letters(starter_too)).save(path)
        return f"Saved {counted(len(letters), 'drawing')} to {path}"

    def use_table(self, table: Table, name: str) -> str:
        """Train the first task that the table suits, starting from the present one."""
        refusals = []
        for task in [self.state.settings.task, *self.state.tasks]:
            try:
                Recognizer(task).fit(table)
            except ValueError as error:
                refusals.append(str(error))
            else:
                self.state.configure(task=task, table=table, table_name=name)
                return f"{task.name} is now trained on {name}."
        raise ValueError(
            f"{name}, with the letters {listed(sorted(set(table.labels)))}, suits no task. {refusals[0]}"
        )
