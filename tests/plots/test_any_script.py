import base64
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import lettersgda as lg
from lettersgda.classroom.report.parts import planes
from lettersgda.ink.simulator import simulate
from lettersgda.plots.feature_pair import feature_pair
from lettersgda.widgets.live_figure import LiveFigure

pytestmark = pytest.mark.filterwarnings("error")  # Matplotlib warns of each glyph that it lacks


def trained(labels):
    letters = simulate("ABCDEFGHIJ"[: len(labels)], 5, seed=0)
    names = dict(zip("ABCDEFGHIJ", labels, strict=False))
    renamed = lg.TrainingSet(replace(example, label=names[example.label]) for example in letters)
    return lg.Recognizer(replace(lg.tasks.ABC, letters=None)).fit(renamed)


def texts(svg):
    return sorted(text.text.strip() for text in ElementTree.fromstring(svg).findall("{*}text"))


@pytest.mark.parametrize("others", ["Ł", "ABCDEFGЖ"], ids=["legend", "names on the classes"])
def test_what_the_font_lacks_is_left_to_the_browser(others):
    figure = LiveFigure()
    with figure.redrawing() as (ax,):
        feature_pair(ax, trained(["中", "<あ&$", "長" * 40, *others]), [0, 1])
    assert texts(figure.value) == ["<あ&$", "中", "長" * 11 + "…"]


def test_axis_labels_stay_while_the_background_is_kept_and_go_with_it():
    figure = LiveFigure()
    for label in ("高さ", "高さ", "height"):
        with figure.redrawing() as (ax,):
            ax.set_ylabel(label)
        assert figure.format == "jpeg" if label.isascii() else texts(figure.value) == [label]


def test_the_reports_plot_too():
    (svg,) = re.findall(r'src="data:image/svg\+xml;base64,(.*?)"', planes(trained("中A")))
    assert texts(base64.b64decode(svg)) == ["中"]
