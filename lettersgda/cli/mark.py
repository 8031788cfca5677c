"""Mark hand-ins: points, flags, feedback and an overview. This RUNS THE STUDENTS' CODE, with your rights."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from lettersgda.base.wording import counted, listed
from lettersgda.classroom.marking import DEFAULT_RUBRIC
from lettersgda.cli import options


class _PrintRubric(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        print(DEFAULT_RUBRIC.read_text("utf-8"), end="")
        parser.exit()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="your letters; each task is cross-validated on them")
    parser.add_argument(
        "hand_ins",
        type=Path,
        nargs="+",
        metavar="handed_in",
        help="a student's zip, folder or task file, or a folder or zip of those",
    )
    parser.add_argument(
        "--rubric", type=Path, default=DEFAULT_RUBRIC, help="default: the assignment's 13 points"
    )
    parser.add_argument(
        "--print-rubric", action=_PrintRubric, nargs=0, help="print the default, for you to edit"
    )
    options.add_timeout_option(parser)
    options.add_output_options(parser, "marks.csv")
    options.add_decimal_comma_option(parser)
    options.add_file_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from lettersgda.classroom.marking.finding import find_hand_ins
    from lettersgda.classroom.marking.marks import mark_all
    from lettersgda.classroom.marking.pages import write_pages
    from lettersgda.classroom.marking.rubric import load_rubric
    from lettersgda.classroom.marking.sheet import Sheet

    output, rubric = options.chosen_output(arguments), load_rubric(arguments.rubric)
    overview, feedback = (
        options.chosen_output(arguments, output.with_name(output.stem + end))
        for end in ("_overview.html", "_feedback")
    )
    Sheet(output, rubric)  # a sheet that cannot be read is refused before the work
    letters = options.letters_in(arguments.file, arguments)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        own_files = [arguments.file.expanduser(), arguments.rubric, output, overview, feedback]
        hand_ins, strays = find_hand_ins(arguments.hand_ins, Path(scratch), own_files)
        if strays:
            options.warn(f"passed over {counted(len(strays), 'file')} outside any hand-in: {listed(strays)}")
        options.warn("this runs the students' code with your rights. It is not a sandbox.")
        with options.progress_bar("Marking") as progress:
            group = mark_all(hand_ins, rubric, letters, arguments.timeout, progress)
    students, absent = Sheet(output, rubric).write(group, arguments.decimal_comma)
    write_pages(students, overview, feedback)
    for student in students:
        marks, error = student.marks, student.marks.task.error
        notes = [error is not None and f"{error:.1%} error", *marks.flags, marks.problem]
        print(student.name, f"{round(marks.points, 2):g} points", *filter(None, notes), sep="\t")
    if absent:
        options.warn(f"no hand-in now, and kept for what you typed: {listed(absent)}")
    print(f"Wrote {counted(len(students) + len(absent), 'row')} to {output}, with {overview} and {feedback}")
