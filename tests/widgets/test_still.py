import io

import ipywidgets as widgets
import numpy as np
from PIL import Image

import lettersgda as lg
from lettersgda.lessons.shared.letter_pictures import show_letter
from lettersgda.lessons.shared.letter_widgets import letter_tiles
from lettersgda.widgets.explorer import slider
from lettersgda.widgets.still import first_picture, still_html

L, T = (
    lg.Drawing.from_strokes([stroke])
    for stroke in ([(0, 0), (0, 9), (6, 9)], [(0, 0), (8, 0), (4, 0), (4, 9)])
)


def showing(drawing):
    pad = lg.Pad()
    pad.show(drawing)
    tiles = letter_tiles(lg.TrainingSet.from_drawings([drawing], ["x"]), ["x"])

    def draw(letter, plot):
        show_letter(letter, drawing)
        plot.plot([0, 1], color="red", lw=9)

    return lg.Explorer(draw, {}, columns=2, extras=[tiles], beside=pad)


def test_without_ink_two_letters_leave_the_same_copy_and_the_plot_beside_them_stays():
    one, other = showing(L), showing(T)
    assert still_html(one, ink=True) != still_html(other, ink=True)
    assert "<path" in still_html(one, ink=True) and "<path" not in still_html(one, ink=False)
    first, second = (np.array(Image.open(io.BytesIO(first_picture(each))), int) for each in (one, other))
    assert abs(first - second).max() < 16  # JPEG's noise at the frame
    assert (first[..., 0] - first[..., 1] > 200).sum() > 1000


def test_controls_give_their_settings_as_text_and_hidden_ones_nothing():
    hidden = widgets.HTML("secret", layout={"display": "none"})
    box = widgets.VBox([slider("h", 0.0, 1.0, 0.25), widgets.Text("<b>"), hidden, widgets.FileUpload()])
    html = still_html(box, ink=False)
    assert "25" not in still_html(widgets.Play(25), ink=False)
    assert "h: 0.25" in html and "&lt;b&gt;" in html and "secret" not in html
