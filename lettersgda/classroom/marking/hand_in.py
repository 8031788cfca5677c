"""Make a student's zip, and mark it as the lecturer will."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lettersgda.base.atomic import replace_file
from lettersgda.base.limits import CHECK_SECONDS
from lettersgda.base.progress import Progress, stage
from lettersgda.base.wording import explain, listed
from lettersgda.classroom.marking import DEFAULT_RUBRIC
from lettersgda.classroom.marking.feedback import out_of
from lettersgda.classroom.marking.finding import HandIn, task_files
from lettersgda.classroom.marking.marks import Marks, mark_all
from lettersgda.classroom.marking.rubric import load_rubric
from lettersgda.classroom.marking.team import TEAM_FILE, clean_team, file_stem, read_team, team_letters
from lettersgda.classroom.report.page import report_html, tasks_with_letters
from lettersgda.ink import USER, TrainingSet
from lettersgda.io.folders import POOL_NAME
from lettersgda.io.members import is_clutter
from lettersgda.io.opening import checked_file
from lettersgda.io.workspace import WRITER_FILE, Workspace
from lettersgda.lessons.exercises import progress as passed
from lettersgda.task_files import load_task
from lettersgda.tasks import ABC

REPORT_NAME = "report.html"


@dataclass(frozen=True)
class Packed:
    content: bytes  # of the zip
    marks: Marks
    missing: list[str]  # beside what the marks say

    @property
    def summary(self) -> str:
        marks = self.marks
        points = out_of(marks.points, sum(marks.rubric.most.values()))
        estimate = " The lecturer tests the features on other letters, so their points are an estimate."
        return f"{', '.join(marks.hand_in.names)}: {points} points so far." + estimate * bool(
            marks.task.marked_on
        )


def usual_team(workspace: Workspace) -> list[str]:
    """Those who last handed in from this folder, or else its user."""
    return read_team(workspace.folder) or clean_team([workspace.writer or ""])


def zip_name(names: Iterable[str]) -> str:
    return f"{file_stem(names)}_hand_in.zip"


def pack(
    workspace: Workspace, names: Iterable[str], seconds: float = CHECK_SECONDS, progress: Progress = None
) -> Packed:
    """The checks run on a copy of what goes into the zip. A rubric.toml in the folder is the lecturer's."""
    folder = workspace.folder
    work = [
        path
        for kind in ("*.ipynb", "*.py")
        for path in sorted(folder.glob(kind))
        if not is_clutter(path.name)
    ]
    if not work:
        raise ValueError(
            f"There is no notebook in {folder}. Go to your working folder, or name it with --folder."
        )
    if not (team := clean_team(names)):
        raise ValueError("Give your name, and those of any others in your team.")
    rubric = load_rubric(own if (own := folder / DEFAULT_RUBRIC.name).exists() else DEFAULT_RUBRIC)
    letters, signature = team_letters(workspace.letters, [*team, workspace.writer]), "\n".join(team).encode()
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch)
        for path in work:
            (copy / path.name).write_bytes(checked_file(path).read_bytes())
        (copy / TEAM_FILE).write_bytes(signature)
        (copy / WRITER_FILE).write_bytes((workspace.writer or "").encode())
        if letters:
            letters.save(copy / POOL_NAME)
        files = sorted(copy.iterdir())
        contents = {path.name: path.read_bytes() for path in files}  # before any code can change them
        hand_in = HandIn(team, "", files, task_files(files))
        [marks] = mark_all([hand_in], rubric, None, seconds, stage(progress, 0, 0.8))
    missing = [*workspace.problems(), *_unsaved(marks, folder)]
    try:
        contents[REPORT_NAME] = _report(marks, workspace, letters, missing, stage(progress, 0.8, 1)).encode()
    except ValueError as error:
        missing.append(f"There is no report. {explain(error)}")
    if team != usual_team(workspace):
        replace_file(folder / TEAM_FILE, [signature])
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return Packed(file.getvalue(), marks, missing)


def _unsaved(marks: Marks, folder: Path) -> Iterator[str]:
    for item, result in marks.exercises.items():
        if result.mistakes and (folder / passed.FOLDER_NAME / f"{item.name}.py").exists():
            yield (
                f"{item.name} passed once, but not as its notebook is saved now. Check it in a restarted kernel, "
                f"and save the notebook. {passed.FOLDER_NAME}/{item.name}.py is the version that passed."
            )
    if marks.rubric.features and not marks.hand_in.tasks:
        yield "You have saved no task. Lesson 7 has the button “Save the task”."


def _report(
    marks: Marks, workspace: Workspace, letters: TrainingSet, missing: list[str], progress: Progress
) -> str:
    """The task runs here only once it has passed in a process of its own."""
    has_passed = marks.task.task and not marks.task.problem
    tasks = [ABC, load_task(workspace.folder / marks.task.file)] if has_passed else [ABC]
    counts = letters.counts()
    if undrawn := [letter for task in tasks for letter in task.letters or () if not counts[letter]]:
        missing.append(
            f"You have drawn no {listed(list(dict.fromkeys(undrawn)))}. Notebook 18 collects them."
        )
        drawn_by = workspace.letters.select(undrawn).where(lambda example: example.origin == USER).writers
        if others := sorted(set(map(str, drawn_by))):
            missing.append(
                f"Those by {listed(others)} are left out. If that is your team, give the same name."
            )
    if not (drawn := tasks_with_letters(tasks, letters)):
        raise ValueError("It is made of your own letters.")
    return report_html(drawn, letters, progress)
