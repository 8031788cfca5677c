import threading

import pytest

import lettersgda as lg
from lettersgda.ink.simulator import simulate
from lettersgda.widgets.markup import letter_svg

STAR = lg.Drawing.from_strokes([[(0, 0), (9, 9)], [(9, 0), (0, 9)], [(4.5, 0), (4.5, 9)]])


@pytest.fixture
def lab():
    for example in simulate("ABC", 4, seed=3):
        lg.Workspace().add(example.drawing, example.label)
    lg.Workspace().add(STAR, "star")
    lab = lg.Lab([lg.tasks.ALPHABET])
    lab.state.configure(with_starter=False)
    return lab


@pytest.fixture
def fits(lab, monkeypatch):
    calls, fit = [], lg.Recognizer.fit
    monkeypatch.setattr(lg.Recognizer, "fit", lambda *given, **named: calls.append(1) or fit(*given, **named))
    return calls


def change_last(lab, label=None):
    lab.gallery.select(lab.state.letters[-1].id)
    lab.gallery.new_label.value = label or ""
    (lab.gallery.relabel if label else lab.gallery.delete)()


def test_the_verdict_shows_the_nearest_example_and_the_ink_that_it_lacks(lab):
    lab.pad.show(STAR)
    assert lab.verdict.value.split("nearest")[0].count(letter_svg(lab.pad.value)) >= 1
    assert "<rect" not in lab.verdict.value.split("nearest")[0]
    lab.pad.show(lg.Drawing.from_strokes([*STAR.strokes, [(0, 4.5), (9, 4.5)]]))
    yours, rest = lab.verdict.value.split("yours", 1)
    assert "<rect" in yours
    assert rest.index(letter_svg(STAR)) < rest.index("star")


def test_ten_changes_show_at_once_and_train_once(lab, fits):
    lab.pad.show(STAR)
    for count in range(10):
        change_last(lab, "Ж" if count % 2 else None)
        assert lab.gallery.tiles.value.count("<figure") == 12 - count // 2
    assert (fits, lab.attention.waiting, "lg-decision" in lab.verdict.value) == ([], True, False)
    lab.pad.add_stroke([(10, 10), (12, 30)])
    assert (fits, lab.attention.waiting, "lg-decision" in lab.verdict.value) == ([1], False, True)
    assert lab.state.recognizer.letters_.labels == lab.state.letters.labels


@pytest.mark.parametrize(
    "action",
    [
        lambda lab: lab.state.read(STAR),
        lambda lab: lab.state.label_itself(lg.Drawing.from_strokes([[(0, 0)]])),
        lambda lab: lab.state.teach(simulate("D", 1).drawings[0], "D"),
        lambda lab: setattr(lab.tabs, "selected_index", 2),
    ],
)
def test_nothing_uses_the_model_of_a_deleted_letter(lab, action):
    change_last(lab)
    action(lab)
    assert "star" not in lab.state.recognizer.classes_


def test_a_change_that_is_undone_needs_no_training(lab, fits):
    change_last(lab, "Ж")
    lab.gallery.undo()
    assert lab.state.read(STAR).decision == "star"
    assert (fits, lab.attention.waiting) == ([], False)


def test_a_reading_on_another_thread_waits_for_the_change(lab):
    decisions = []
    pen = threading.Thread(target=lambda: decisions.append(lab.state.read(STAR).decision))
    with lab.state.editing(more_to_come=True) as pool:
        pen.start()
        pen.join(0.2)
        pool.relabel(lab.state.letters[-1], "Ж")
    pen.join()
    assert decisions == ["Ж"]
