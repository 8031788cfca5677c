"""Which letters a collection asks for, and in what order."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from lettersgda.io.tables.labels import letter_names


def letters_to_ask(letters: Iterable[str], each: int) -> list[str]:
    if not (names := list(dict.fromkeys(letter_names(letters)))):
        raise ValueError('Give the letters to collect, as in "ABC", "A-Z" or "Ch,Sz".')
    if not isinstance(each, int) or each < 1:
        raise ValueError(f"Ask for a whole number of each letter, 1 or more, and not {each!r}.")
    return names


def next_letter(letters: Sequence[str], counts: Counter[str], each: int, writer: str) -> str | None:
    """It follows from what is on disk, so a collection resumes by itself. None when all are there.

    Letters come in rounds, each shuffled anew: ten As in a row would be ten copies of one A.
    """
    if (round_number := min(counts[letter] for letter in letters)) >= each:
        return None
    order = random.Random(f"{writer} {round_number}").sample(letters, len(letters))
    return next(letter for letter in order if counts[letter] == round_number)
