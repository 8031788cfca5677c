"""Join students' files into one. It keeps who wrote what, drops duplicates, and names any bad file."""

import argparse
from pathlib import Path

from lettersgda.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="file",
        help="a file of letters, or a folder or zip of such files",
    )
    options.add_output_options(parser, "group.jsonl")
    options.add_task_options(parser, "abc")
    options.add_file_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from lettersgda.classroom.merging import join_files
    from lettersgda.classroom.writers import compare_writers

    output, task = options.chosen_output(arguments), options.chosen_task(arguments)
    with options.progress_bar("Merging") as progress:
        joined = join_files(arguments.files, options.file_options(arguments), progress)
    for problem in joined.problems + joined.notes:
        options.warn(problem)
    if not len(joined.letters):
        raise ValueError("None of the files gave a drawing, so nothing was written.")
    joined.letters.save(output)
    print(f"Wrote {output}: {joined.summary()}", flush=True)
    try:
        with options.progress_bar("Comparing writers") as progress:
            print(f"{task.name}: {compare_writers(task, joined.letters, progress)}")
    except ValueError as error:  # the merge itself has succeeded
        print(f"The writers were not compared. {error}")
