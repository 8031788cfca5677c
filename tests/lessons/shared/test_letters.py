from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_iris

import lettersgda as lg
from lettersgda.lessons.evaluation.data import with_wrong_labels
from lettersgda.lessons.shared.letters import lesson_letters, overlapping_letters
from lettersgda.lessons.shared.sample import lesson_sample
from lettersgda.plots.style import new_figure
from tests.notebooks.running import draw_neatly


def test_simulated_letters_stand_in_until_there_are_enough():
    draw_neatly("ABC", 3)
    assert lesson_letters("ABC", most_simulated=2).describe() == "6 simulated letters"
    assert lesson_letters("ABC", enough=3).describe() == "9 real letters"


def test_a_lesson_about_doubt_passes_over_letters_that_leave_none(folder):
    draw_neatly("ABC", 10)
    assert "simulated" in overlapping_letters().describe()
    assert overlapping_letters(folder / "my_letters.jsonl").describe() == "30 real letters"


def test_wrong_labels_are_wrong():
    letters = lesson_letters("ABC", most_simulated=5)
    assert sum(a != b for a, b in zip(letters.labels, with_wrong_labels(letters, 4).labels, strict=True)) == 4


def test_iris_is_the_same_from_a_file_and_by_name(tmp_path):
    iris, path = load_iris(), tmp_path / "iris.csv"
    rows = (
        ",".join([*map(str, row), iris.target_names[k]])
        for row, k in zip(iris.data, iris.target, strict=True)
    )
    path.write_text("\n".join([",".join([*iris.feature_names, "species"]), *rows]))
    named, loaded = lesson_sample("iris"), lesson_sample(path, overlapping=True)
    assert np.array_equal(named.points, loaded.points) and not named.has_ink
    assert named.names == loaded.names == ["petal length (cm)", "petal width (cm)"]
    assert lg.evaluation.cross_validate(named.task, named.examples).error < 0.06
    with pytest.raises(ValueError, match="needs drawings"):
        lesson_letters("ABC", path)


def test_digits_are_real_pictures_and_give_a_plane_in_which_they_differ():
    assert lesson_letters("ABC", "digits").describe() == "1,797 real letters"
    sample = lesson_sample("digits", most=50)
    assert sample.counts == dict.fromkeys("0123456789", 50)
    assert lg.evaluation.cross_validate(sample.task, sample.examples).error < 0.5


def test_a_file_gives_the_letters_asked_for_if_it_has_them_and_else_all_its_own(tmp_path):
    drawings = lg.starter()[:12].drawings
    lg.TrainingSet.from_drawings(drawings, [*"АБВЖ", "C", None] * 2).save(path := tmp_path / "other.jsonl")
    assert lesson_sample(path).classes == list("CАБВЖ") and lesson_sample(path).has_ink
    assert lesson_letters("Ж, Б", path).labels == list("БЖБЖ")


def test_a_label_that_the_recogniser_gave_is_never_taken_for_the_truth(tmp_path):
    true = lg.starter().select("ABC")[:9]
    guessed = lg.TrainingSet(replace(each, origin="self-labelled") for each in lg.starter().select("AZ")[-6:])
    (guessed + true).save(path := tmp_path / "pool.jsonl")
    assert (
        lesson_letters("A-Z", path).drawings
        == lesson_letters("ABC", guessed + true).drawings
        == true.drawings
    )
    with pytest.raises(ValueError, match="self-labelled"):
        lesson_sample(guessed)


@pytest.mark.parametrize(
    ("source", "words"),
    [("iirs", "There is no file iirs"), (lg.starter().select("A"), "at least two classes")],
)
def test_data_that_cannot_serve_is_refused(source, words):
    with pytest.raises(ValueError, match=words):
        lesson_sample(source)


def test_the_frame_follows_a_few_neat_letters_and_stays_for_a_part_of_them():
    draw_neatly("ABC", 10)
    sample, [ax] = lesson_sample(), new_figure()[1]
    assert np.array_equal(sample.first(2).limits, sample.limits)
    for one in map(sample.only, "ABC"):
        one.plot(ax)
        low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
        assert ((low < one.points) & (one.points < high)).all() and (high - low).max() < 0.15
