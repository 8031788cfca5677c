"""A confusion matrix whose cells open the drawings behind them."""

import ipywidgets as widgets
import numpy as np

from lettersgda.evaluation import Evaluation
from lettersgda.widgets.clickable import Clickable
from lettersgda.widgets.markup import letters_html, text
from lettersgda.widgets.panel import Message, Panel

_MOST_DRAWINGS = 40


class ConfusionMatrix(Panel):
    """A row for each true letter, and a column for each decision. It opens on the commonest mistake."""

    def __init__(self, result: Evaluation) -> None:
        self.result, message = result, Message()
        self.matrix = Clickable(message.guarded(lambda key: self.open_cell(*map(int, key.split()))))
        self.drawings = widgets.HTML(layout={"flex": "1 1 240px"})
        super().__init__([widgets.HBox([self.matrix, self.drawings]).add_class("lg-body"), message])
        mistakes = result.confusion * (1 - np.eye(len(result.classes)))
        self.open_cell(*divmod(int(mistakes.argmax()), len(mistakes)))

    def open_cell(self, row: int, column: int) -> None:
        result = self.result
        truth, decision = result.classes[[row, column]]
        found = np.flatnonzero((result.truth == truth) & (result.predicted == decision))
        fate = "recognised" if row == column else f"taken for {text(decision)}"
        heading = f"<b>{len(found)} × {text(truth)} {fate}</b>"
        if result.letters is None:
            self.drawings.value = f"{heading}<br>A feature table holds no drawings."
        else:
            shown = found[:_MOST_DRAWINGS]
            captions = ["" if np.isnan(sure) else f"{sure:.0%}" for sure in result.confidence[shown]]
            self.drawings.value = heading + letters_html(result.letters[shown].drawings, captions)
        self.matrix.value = self._table((row, column))

    def _table(self, opened: tuple[int, int]) -> str:
        counts, names = self.result.confusion, [f"<th>{text(label)}</th>" for label in self.result.classes]

        def cell(row: int, column: int) -> str:
            if not (count := counts[row, column]):
                return "<td></td>"
            tint = "0 114 178" if row == column else "213 94 0"
            strength = 0.15 + 0.4 * np.sqrt(count / counts[row].sum())
            return (
                f'<td><button data-key="{row} {column}" aria-pressed="{str((row, column) == opened).lower()}" '
                f'style="background:rgb({tint} / {strength:.2f})">{count}</button></td>'
            )

        places = range(len(names))
        rows = "".join(
            f"<tr>{names[row]}{''.join(cell(row, column) for column in places)}</tr>" for row in places
        )
        caption = "<caption>Rows: the true class. Columns: the decision.</caption>"
        return f'<table class="lg-confusion">{caption}<tr><th></th>{"".join(names)}</tr>{rows}</table>'
