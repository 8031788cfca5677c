"""A sheet of paper with a row for each letter: what was found on it, and the user's corrections."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from lettersgda.base.arrays import Array
from lettersgda.base.wording import counted, listed
from lettersgda.ink import Example, TrainingSet
from lettersgda.ink.example import clean_label
from lettersgda.ink.paper.page import SEARCHED_SIDE, Page
from lettersgda.ink.paper.picture_file import read_grey
from lettersgda.io.opening import checked_file
from lettersgda.io.tables.labels import letter_names

Rows = Iterable[str | None] | None


def load_sheet(path: str | Path, rows: Rows, writer: str | None = None, *, turn: int = 0) -> TrainingSet:
    """The letters on a photo or scan of a page, row by row from the top left.

    `rows` gives each row's label, as in "AABC", "A-Z", "Ł,Ch" or a list. None in the list, or nothing between
    two commas, leaves a row out, and `rows=None` gives every letter unlabelled. `turn` is in degrees clockwise.
    """
    return Sheet(path, turn).letters(rows, writer)


class Sheet:
    """Letters are known by their numbers, which count along the rows from 0."""

    def __init__(self, path: str | Path, turn: int = 0) -> None:
        if turn not in range(-270, 360, 90):
            raise ValueError(f"A page turns by 90, 180 or 270 degrees, not by {turn!r}.")
        self.path, self.turn = checked_file(path), turn
        try:
            self.page = Page(np.rot90(read_grey(self.path, SEARCHED_SIDE), -turn // 90).copy())
        except ValueError as error:
            raise ValueError(f"{self.path.name}: {error}") from error
        if not self.page.rows:
            raise ValueError(f"{self.path.name} shows no letters. Use a darker pen, or more light.")
        found = [(row, letter) for row, letters in enumerate(self.page.rows) for letter in letters]
        self.row_of = [row for row, _ in found]
        self.pieces = {number: letter for number, (_, letter) in enumerate(found)}
        self.dropped: set[int] = set()
        self.own_labels: dict[int, str] = {}

    def box(self, number: int) -> Array:
        """Left, top, right and bottom, in the pixels of `page.grey`."""
        return self.page.pieces.box(self.pieces[number])

    # Corrections replace what they change, so a `copy` of the sheet keeps the state before them.

    def drop(self, numbers: set[int]) -> None:
        """Leave these letters out, or bring them back if all of them are out."""
        self.dropped = self.dropped - numbers if numbers <= self.dropped else self.dropped | numbers

    def join(self, numbers: set[int]) -> None:
        """Make one letter of these. It stays in the row of the largest."""
        largest = max(numbers, key=lambda number: self.page.pieces.lengths[self.pieces[number]].sum())
        joined = {largest: [piece for number in numbers for piece in self.pieces[number]]}
        self.pieces = {n: own for n, own in (self.pieces | joined).items() if n not in numbers - {largest}}
        self.dropped = self.dropped - numbers

    def relabel(self, numbers: set[int], label: str) -> None:
        """Give these letters another label than that of their row."""
        self.own_labels = self.own_labels | dict.fromkeys(numbers, clean_label(label))
        self.dropped = self.dropped - numbers

    def rows(self) -> list[list[int]]:
        """The letters of each row that still has some."""
        kept = [number for number in self.pieces if number not in self.dropped]
        rows = (
            [number for number in kept if self.row_of[number] == row] for row in range(len(self.page.rows))
        )
        return list(filter(None, rows))

    def labels(self, rows: Rows) -> dict[int, str | None]:
        """The label of each letter that is taken. A blot or a page number, alone in its row, needs none."""
        found = self.rows()
        names: list[str | None] = [None] * len(found) if rows is None else row_names(rows)
        usual = np.median([len(row) for row in found for _ in row] or 0)
        if len(names) == len(full := [row for row in found if len(row) > min(2, usual / 5)]):
            found = full
        if len(names) != len(found):
            raise ValueError(
                f"{self.path.name} has {counted(len(found), 'row')}, of {listed([str(len(row)) for row in found], 40)} "
                f"letters, and you gave {counted(len(names), 'label')}. Give one for each row, as in AABC. To leave "
                "a row out, write commas and give it none, as in A,,B. If the page lies on its side, turn it."
            )
        taken = {n: name for row, name in zip(found, names, strict=True) for n in row if name or rows is None}
        return taken | {
            n: label for n, label in self.own_labels.items() if n in self.pieces.keys() - self.dropped
        }

    def letters(self, rows: Rows, writer: str | None = None) -> TrainingSet:
        labels = sorted(self.labels(rows).items())
        return TrainingSet(Example(self.page.drawing(self.pieces[n]), label, writer) for n, label in labels)

    def picture(self) -> Image.Image:
        """The page with a box round each letter, and each row's number."""
        picture = Image.fromarray(self.page.grey).convert("RGB")
        draw, unit = ImageDraw.Draw(picture), max(1, max(picture.size) // 600)
        for place, row in enumerate(self.rows()):
            colour = ("#0060df", "#d35400")[place % 2]
            for number in row:
                draw.rectangle(
                    (self.box(number) + unit * np.array([-2, -2, 2, 2])).tolist(), None, colour, unit
                )
            _, top, right, _ = self.box(row[-1])
            draw.text(
                (min(right + 4 * unit, picture.width - 14 * unit), top),
                str(place + 1),
                colour,
                font_size=12 * unit,
            )
        return picture


def row_names(rows: Iterable[str | None]) -> list[str | None]:
    """As `letter_names`, with None for a row that is left out."""
    if isinstance(rows, str) and "," not in rows:
        return list(letter_names(rows))
    names = [name.strip() or None for name in rows.split(",")] if isinstance(rows, str) else rows
    return [None if name is None else clean_label(name) for name in names]
