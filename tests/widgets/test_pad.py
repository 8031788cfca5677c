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


def test_messages_that_overtake_each_other_give_each_stroke_once_and_in_order():
    pad, events = Pad(), [{"id": str(x), "stroke": [(x, 0)]} for x in range(3)]
    for sent in (3, 1, 2):
        pad._wet_ink._handle_custom_msg({"events": events[:sent]}, [])
    assert [stroke[0, 0] for stroke in pad.strokes] == [0, 1, 2]
