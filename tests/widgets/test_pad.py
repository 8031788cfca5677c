from lettersgda import Pad


def test_undo_takes_back_strokes_and_a_clear():
    pad, seen = Pad(), []
    pad.on_change(lambda drawing: seen.append(drawing and len(drawing.strokes)))
    pad.add_stroke([(1, 1), (5, 5)])
    pad.add_stroke([(9, 9)])
    pad.clear()
    for _ in range(4):
        pad.undo()
    assert seen == [1, 2, None, 2, 1, None]


def test_an_error_in_a_button_is_shown():
    pad = Pad()
    pad.button("Fail", lambda: 1 / 0).click()
    assert "ZeroDivisionError" in pad.message.text
