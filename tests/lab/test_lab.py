from dataclasses import replace

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances

import lettersgda as lg
from lettersgda.ink.simulator import simulate
from lettersgda.io.experts import example_experts, save_experts
from lettersgda.models.registry import MODELS
from lettersgda.plots.feature_pair import pair_model
from lettersgda.task_files import save_task

LETTERS = simulate("ABC", 6, seed=7)
C = lg.Drawing.from_strokes([[(9, 1), (5, 0), (1, 2), (0, 5), (1, 8), (5, 10), (9, 9)]])


@pytest.fixture
def lab():
    return lg.Lab()


def teach(lab, letters):
    for example in letters:
        lab.pad.show(example.drawing)
        lab.teaching.teach(example.label)


def has_error(lab):
    return "lg-error" in lab.message.value


def test_pen_up_shows_the_decision_and_writes_nothing(lab, folder):
    lab.pad.show(C)
    posterior = lg.Recognizer(lg.tasks.ABC).fit(lg.starter()).predict_proba([lab.pad.value])[0]
    assert f"{posterior[2]:.1%}" in lab.verdict.value
    assert "★" in lab.plot.marker.value
    assert not folder.exists()


def test_teaching_is_on_disk_moves_the_contours_and_holds_after_a_restart(lab):
    picture = lab.plot.figure.value
    lab.pad.show(C)
    lab.teaching.buttons[0].click()
    assert lg.Workspace().letters.labels == ["A"]
    assert lab.pad.value is None
    assert lab.plot.figure.value != picture
    np.testing.assert_allclose(
        lg.Lab().state.recognizer.model_.covariances_, lab.state.recognizer.model_.covariances_
    )


def test_own_drawings_give_exactly_the_assignments_estimates(lab):
    lab.state.workspace.add(C, "A", writer="somebody else")
    teach(lab, LETTERS)
    lab.controls.name.value = "me"
    lab.controls.name_row.children[1].click()
    lab.controls.switches["own_only"].value = True
    own = lg.Workspace().letters.where(lambda example: example.writer == "me")
    rows, model = lg.features.BANDS.transform(own.select("A")), lab.state.recognizer.model_
    assert model.counts_.tolist() == [6, 6, 6]
    np.testing.assert_allclose(model.means_[0], rows.mean(axis=0))
    assert f"{rows.mean(axis=0)[0]:.3g}" in lab.parameters.value
    assert lg.Lab().controls.name_prompt.children == ()


def test_an_empty_pad_a_dot_and_missing_letters_are_ordinary(lab):
    lab.teaching.buttons[0].click()
    assert "pad is empty" in lab.message.text
    lab.pad.add_stroke([(50, 50)])
    assert "Only a dot" in lab.verdict.value
    lab.controls.switches["own_only"].value = True
    assert "until two letters have examples" in lab.verdict.value
    teach(lab, [LETTERS.select("A")[0], LETTERS.select("B")[0]])
    assert "no example of C" in lab.notices.value
    assert "guard has widened Σ for A, B" in lab.notices.value
    lab.controls.switches["guard"].value = False
    assert "singular" in lab.verdict.value
    assert lab.parameters.value.count("<span>0</span>") == 8
    assert "flattens" in lab.plot.caption.value
    assert not has_error(lab)


def test_delete_relabel_and_undo(lab):
    teach(lab, LETTERS.select("A")[:2])
    before, gallery = lg.Workspace().letters, lab.gallery
    gallery.select(before[0].id)
    gallery.new_label.value = "B"
    gallery.relabel_button.click()
    gallery.select(before[1].id)
    gallery.delete_button.click()
    assert lg.Workspace().letters.labels == ["B"]
    assert lab.state.recognizer.letters_.origins.count("user") == 1
    gallery.undo_button.click()
    gallery.undo_button.click()
    assert lg.Workspace().letters == before


def test_undoing_a_load_removes_only_what_it_added(lab):
    lab.state.teach(LETTERS[0].drawing, "B")
    with lab.state.editing() as pool:
        pool.merge(LETTERS, "a file")
    lg.Workspace().add(C, "C")
    lab.gallery.undo()
    assert lg.Workspace().letters.drawings == [LETTERS[0].drawing, C]


def test_two_labs_on_one_folder_learn_each_others_drawings(lab):
    other = lg.Lab()
    teach(lab, LETTERS[:1])
    teach(other, LETTERS[1:2])
    teach(lab, LETTERS[2:3])
    other.pad.show(C)
    assert [each.state.recognizer.letters_.origins.count("user") for each in (lab, other)] == [3, 3]


def test_a_failed_write_is_shown_and_leaves_the_drawing_on_the_pad(lab, folder):
    folder.write_text("a file where the folder should be")
    teach(lab, LETTERS[:1])
    assert has_error(lab)
    assert lab.pad.value is not None


def test_a_torn_line_is_reported_by_number(lab):
    teach(lab, LETTERS[:1])
    with lab.state.workspace.path.open("ab") as file:
        file.write(b'{"label":"A","str')
    teach(lab, LETTERS[1:2])
    assert "damage on line 2" in lab.notices.value
    assert len(lab.state.letters) == 2


@pytest.mark.parametrize("place", range(3))
def test_every_model_works_on_every_task_or_is_refused_with_a_reason(lab, place):
    lab.controls.task.value = place
    for choice in lab.state.models():
        before, reason = lab.controls.model.value, lab.state.refusal(choice)
        lab.pad.show(C)
        lab.controls.model.value = choice.name
        if reason:
            assert reason in lab.message.text
            assert lab.controls.model.value == before
        else:
            assert "lg-bars" in lab.verdict.value, (choice.name, lab.state.problem)
            assert not has_error(lab), lab.message.text


def test_a_discriminant_shows_scores_called_scores(lab):
    lab.controls.model.value = next(
        model.name for model in MODELS if isinstance(model.model, lg.PotentialFunctions)
    )
    lab.pad.show(C)
    assert "Scores" in lab.verdict.value
    assert "Posterior" not in lab.verdict.value


def test_a_point_that_no_class_has_density_for_is_not_called_a_decision(lab):
    lab.controls.model.value = "Parzen window"
    lab.pad.show(lg.Drawing.from_strokes([[(0, 0), (10, 0)], [(5, 0), (5, 10)]]))
    assert "none of my letters" in lab.verdict.value


def test_the_student_picks_the_pair_of_features(lab):
    lab.controls.task.value = 1
    lab.pad.show(C)
    picture, marker = lab.plot.figure.value, lab.plot.marker.value
    lab.plot.up.value = 3
    assert lab.plot.figure.value != picture
    assert lab.plot.marker.value != marker


@pytest.mark.parametrize("label", ["<b>", "$x^$", "Ж"])
def test_the_alphabet_takes_any_label_as_text(lab, label):
    lab.controls.task.value = 2
    star = lg.Drawing.from_strokes([[(0, 0), (9, 9)], [(9, 0), (0, 9)], [(4.5, 0), (4.5, 9)]])
    teach(lab, lg.TrainingSet.from_drawings([star], [label]))
    lab.pad.show(star)
    assert lab.state.read(lab.pad.value).decision == label
    assert not has_error(lab)
    assert "<b></span>" not in lab.verdict.value + lab.gallery.tiles.value + lab.message.value


def test_learning_in_service_is_off_by_default_marked_and_removable(lab):
    clear = lab.pad.children[1].children[1]
    lab.pad.show(C)
    clear.click()
    assert len(lg.Workspace().letters) == 0
    teach(lab, LETTERS[:1])
    lab.controls.switches["self_learning"].value = True
    counts = lab.state.recognizer.model_.counts_
    lab.pad.show(C)
    clear.click()
    assert lg.Workspace().letters.origins == ["user", "self-labelled"]
    assert (lab.state.recognizer.model_.counts_ - counts).tolist() == [0, 0, 1]
    lab.controls.forget.click()
    assert lg.Workspace().letters.origins == ["user"]


def test_a_feature_that_fails_is_named_and_its_drawing_is_not_added():
    def fragile(drawing):
        return drawing.bitmap.mean() + 1 / (len(drawing.ink) - 1)

    lab = lg.Lab([replace(lg.tasks.ABC, features=lg.FeatureSet([fragile]))])
    lab.pad.show(C)
    assert "lg-bars" in lab.verdict.value
    lab.pad.show(lg.Drawing.from_strokes([[(1, 1)]]))
    assert "fragile raised ZeroDivisionError" in lab.message.text
    assert "lg-bars" not in lab.verdict.value
    lab.teaching.teach("A")
    assert len(lg.Workspace().letters) == 0


def test_drawing_and_teaching_make_no_new_widgets(lab):
    lab.pad.show(C)
    count = len(_instances)
    teach(lab, LETTERS)
    lab.controls.task.value = 1
    lab.gallery.undo()
    assert len(_instances) == count


def test_the_plot_of_a_pair_guards_a_taught_letter_as_the_model_does():
    lab = lg.Lab([replace(lg.tasks.OWN, letters="MVŁ")])
    teach(lab, lg.TrainingSet.from_drawings([C], "Ł"))
    recognizer = lab.state.recognizer
    plotted = pair_model(recognizer, [0, 1]).covariances_[2]
    np.testing.assert_allclose(plotted, recognizer.model_.covariances_[2, :2, :2], atol=1e-12)


def test_teaching_the_same_ink_again_relabels_it(lab):
    lab.pad.show(C)
    lab.teaching.teach("A")
    lab.pad.undo()
    lab.teaching.teach("C")
    assert (
        lg.Workspace().letters.labels
        == lab.state.recognizer.letters_.labels[len(lg.starter().select("ABC")) :]
        == ["C"]
    )
    lab.gallery.undo()
    assert lg.Workspace().letters.labels == ["A"]


def test_undoing_a_lesson_brings_back_the_self_labelled_drawing(lab):
    lab.state.label_itself(C)
    before = lg.Workspace().letters
    lab.state.teach(C, "A")
    assert lg.Workspace().letters.origins == ["user"]
    lab.gallery.undo()
    assert (lg.Workspace().letters, before.origins) == (before, ["self-labelled"])


def test_it_follows_the_experts_file(lab, folder):
    lab.controls.model.value = "Experts' opinions"
    folder.mkdir()
    table = replace(example_experts(), weights=dict.fromkeys(example_experts().weights, 1.0))
    save_experts(table, folder / "my_experts.csv")
    lab.pad.show(C)
    assert lab.state.recognizer.model_.table == table


def test_it_follows_task_files_and_tells_equal_names_apart(lab, folder):
    teach(lab, LETTERS)
    save_task(replace(lg.tasks.ABC, model=lg.GDA("shared")), folder)
    assert "A, B, C (2)" in lab.files.files.report().decode()
    lab.controls.task.value = 3
    assert (lab.controls.task.label, lab.state.recognizer.model_.covariance_type) == ("A, B, C (2)", "shared")
    path = save_task(replace(lg.tasks.ABC, model=lg.GDA("diagonal")), folder)
    lab.pad.show(C)
    assert lab.state.recognizer.model_.covariance_type == "diagonal"
    path.unlink()
    lab.pad.clear()
    assert (lab.controls.task.label, len(lab.controls.task.options)) == ("A, B, C", 3)


def test_relabelling_to_a_letter_outside_the_task_says_where_the_drawing_went(lab):
    teach(lab, LETTERS[:1])
    for label, hidden in (("B", False), ("Q", True)):
        lab.gallery.select(lg.Workspace().letters[0].id)
        lab.gallery.new_label.value = label
        lab.gallery.relabel_button.click()
        assert ("All in my folder" in lab.gallery.message.text) == hidden


def test_a_click_meant_for_the_last_task_never_teaches_another_letter(lab):
    this_is_a_b = lab.teaching.buttons[1]
    lab.controls.task.value = 1
    lab.pad.show(C)
    this_is_a_b.click()
    assert "B is not a letter of the task M, V, Z" in lab.teaching.message.text
    assert len(lg.Workspace().letters) == 0


def test_interrupted_training_leaves_a_lab_that_works():
    def endless(drawing):
        raise KeyboardInterrupt

    lab = lg.Lab([lg.tasks.ABC, replace(lg.tasks.OWN, features=lg.FeatureSet([endless]))])
    lab.pad.show(C)
    lab.controls.task.value = 1
    assert "Interrupted" in lab.verdict.value
    lab.controls.task.value = 0
    assert "lg-bars" in lab.verdict.value
