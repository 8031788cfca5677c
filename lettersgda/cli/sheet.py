"""Cut the letters out of a photo or scan of a page that has a row for each letter."""

import argparse
from pathlib import Path

from lettersgda.base.wording import counted
from lettersgda.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the picture of the page")
    parser.add_argument(
        "rows", help="each row's label from the top, as in AABC, A-Z or Ł,Ch; A,,B leaves a row out"
    )
    parser.add_argument("--writer", help="who wrote the page")
    parser.add_argument("--turn", type=int, choices=(90, 180, 270), default=0, help="degrees clockwise")
    parser.add_argument("--boxes", type=Path, metavar="FILE.png", help="also write the page with its boxes")
    options.add_output_options(parser, "letters.jsonl")


def run(arguments: argparse.Namespace) -> None:
    from lettersgda.io.sheet import Sheet

    output = options.chosen_output(arguments)
    boxes = arguments.boxes and options.free_path(arguments.boxes, arguments.force, "--boxes")
    sheet = Sheet(arguments.file, arguments.turn)
    if boxes:  # first, since it shows why the rows and their labels do not match
        sheet.picture().save(boxes)
    if not (letters := sheet.letters(arguments.rows, arguments.writer)):
        raise ValueError("Every row is left out, so nothing was written. Give at least one a label.")
    letters.save(output)
    counts = ", ".join(f"{label} ({count})" for label, count in letters.counts().items())
    print(f"Wrote {counted(len(letters), 'drawing')} to {output}: {counts}")
    if left := len(sheet.pieces) - len(letters):
        options.warn(f"Left out {counted(left, 'mark')} in rows with no label.")
