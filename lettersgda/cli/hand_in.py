"""Check your work as the lecturer will, and put it in one zip: notebooks, your own letters, task and report."""

import argparse
from pathlib import Path

import lettersgda as lg
from lettersgda.base.atomic import replace_file
from lettersgda.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--name",
        action="append",
        help="once for each member of the team; default: as last time, or your name",
    )
    parser.add_argument("--folder", type=Path, help="default: the working folder")
    parser.add_argument("--check", action="store_true", help="show the points so far, and make no zip")
    options.add_timeout_option(parser)
    options.add_output_options(parser, "NAME_hand_in.zip")
    parser.set_defaults(output=None)


def run(arguments: argparse.Namespace) -> None:
    from lettersgda.classroom.marking.feedback import explained
    from lettersgda.classroom.marking.hand_in import pack, usual_team, zip_name

    workspace = lg.Workspace(arguments.folder)
    if not arguments.folder and not workspace.folder.exists() and any(Path().glob("*.ipynb")):
        workspace = lg.Workspace(Path.cwd())  # notebooks that were copied without the hidden file
    if not (names := arguments.name or usual_team(workspace)) and workspace.folder.is_dir():
        raise ValueError('Give your name, as in --name "Ann Lee". For a team, repeat --name.')
    arguments.output = arguments.output or Path(zip_name(names))
    output = None if arguments.check else options.chosen_output(arguments)
    with options.progress_bar("Checking") as progress:
        packed = pack(workspace, names, arguments.timeout, progress)
    for part in explained(packed.marks):
        print(f"{part.name}: {part.score}", *part.remarks, sep="\n  ")
    if packed.missing:
        print("Still to do:", *packed.missing, sep="\n  ")
    print(packed.summary)
    if output:
        replace_file(output, [packed.content])
        print(f"Wrote {output}. Send that file to your lecturer.")
