"""A course in real nbgrader, made as the guide for lecturers says. The integration test uses it too."""

import csv
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from lettersgda.io.folders import FOLDER_VARIABLE

ASSIGNMENT = "letters"
WITHOUT_ANSWERS = (
    "--Exporter.preprocessors=nbconvert.preprocessors.TagRemovePreprocessor",
    "--TagRemovePreprocessor.remove_cell_tags=answer",
)


class Course:
    def __init__(self, root: Path, notebooks: Iterable[Path]) -> None:
        self.root, self.release = root, root / "release" / ASSIGNMENT
        (source := root / "source" / ASSIGNMENT).mkdir(parents=True)
        for path in notebooks:
            shutil.copy(path, source)
        self.run("generate_assignment", ASSIGNMENT, *WITHOUT_ANSWERS)

    def submitted(self, student: str) -> Path:
        return self.root / "submitted" / student / ASSIGNMENT

    def autograde(self) -> None:
        self.run("autograde", ASSIGNMENT, "--force")

    def points(self) -> dict[str, float]:
        self.run("export")
        with (self.root / "grades.csv").open() as file:
            return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}

    def run(self, *words: str) -> None:
        environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        environment.pop(FOLDER_VARIABLE, None)
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *words],
            cwd=self.root,
            env=environment,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
