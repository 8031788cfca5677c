"""Build the course and the manual as a site, which opens from the disk with no network."""

import argparse
import sys

from lettersgda.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output_options(parser, "site")
    parser.add_argument(
        "--answers",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="with or without the folded solutions and model answers; default: with",
    )


def run(arguments: argparse.Namespace) -> None:
    output = options.chosen_output(arguments)
    if output.is_file():
        raise ValueError(f"{output} is a file, and the book is a folder. Choose another name with -o.")
    try:
        from lettersgda.classroom.book.site import build
    except ModuleNotFoundError as error:
        install = f"{sys.executable} -m pip install furo myst-nb sphinx-mathjax-offline"
        raise ValueError(f"The book needs {error.name}. Install it with: {install}") from error
    with options.progress_bar("Running the lessons") as progress:
        build(output, arguments.answers, progress)
    print(f"Wrote the book. Open {output / 'index.html'}")
