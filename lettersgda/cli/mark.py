"""Evaluate students' task files on your letters, one CSV row each. This RUNS THE STUDENTS' CODE, with your rights."""

import argparse
from pathlib import Path

from lettersgda.base.wording import counted
from lettersgda.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="your letters; each task is cross-validated on them")
    parser.add_argument(
        "tasks",
        type=Path,
        nargs="+",
        metavar="task",
        help="a .py file, or a folder of students' files or folders",
    )
    parser.add_argument(
        "--timeout", type=float, default=60, help="seconds for each task; default: %(default)s"
    )
    options.add_output_options(parser, "marks.csv")
    options.add_decimal_comma_option(parser)
    options.add_file_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from lettersgda.classroom.marking import COLUMNS, mark_all, submissions
    from lettersgda.io.tables.delimited import write_csv

    output, letters = options.chosen_output(arguments), options.letters_in(arguments.file, arguments)
    found = submissions(arguments.tasks)
    options.warn("this runs the students' code with your rights. It is not a sandbox.")
    with options.progress_bar("Marking") as progress:
        rows = mark_all(found, letters, arguments.timeout, progress)
    write_csv(
        output, [COLUMNS, *([row.get(name) for name in COLUMNS] for row in rows)], arguments.decimal_comma
    )
    for row in rows:
        flags = [f"{name}: {row[name]}" for name in COLUMNS[-4:] if row.get(name)]
        print(row["student"], *([f"{row['error']:.1%} error"] if "error" in row else []), *flags, sep="\t")
    print(f"Wrote {counted(len(rows), 'row')} to {output}")
