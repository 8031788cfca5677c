"""The shipped axes and bends must still suit the measurements. If not, run data/make_axes.py."""

from functools import partial

import numpy as np

from data.make_axes import bent
from lettersgda.features.shape.axes import FIRST_PEN_COLUMN, Axes, features_of, shipped
from lettersgda.features.shape.canvas import paint
from lettersgda.features.shape.columns import outline_of
from lettersgda.features.shape.traces import trace
from lettersgda.ink.invented import invented_symbols
from lettersgda.ink.scribbles import scribbles


def test_the_shipped_scribbles_are_what_the_features_give_today():
    columns = slice(FIRST_PEN_COLUMN + 96)
    rows = features_of(scribbles(len(shipped()["scribbles"]))[:50])
    np.testing.assert_allclose(shipped()["scribbles"][:50, columns], rows[:, columns], atol=0.01)


def test_a_bend_predicts_how_the_outline_of_a_new_symbol_moves():
    traces, axes = trace(invented_symbols(40, 1, seed=7).drawings).framed(), Axes.of("outline", shipped())
    left, here, right = (
        axes.points(outline_of(paint(traces.moved(partial(bent, across=0, down=1, amount=amount)))))
        for amount in (-0.1, 0, 0.1)
    )
    slopes, predicted = (right - left) / 0.2, np.column_stack([here, np.ones(40)]) @ shipped()["bends"][:, 2]
    assert ((predicted - slopes) ** 2).sum() < 0.7 * (
        slopes**2
    ).sum()  # the bend of another wave gives over 1
