from dataclasses import replace

import ipywidgets as widgets
import pytest

import lettersgda as lg
from lettersgda.io.experts import current_experts, example_experts
from lettersgda.lessons.experts.editor import ExpertEditor
from lettersgda.lessons.experts.explorers import densities_explorer, recognizer_explorer
from lettersgda.lessons.shared.sample import lesson_sample


def new_editor(source=None):
    return ExpertEditor(lesson_sample(source, most=5))


def press(editor, name):
    next(
        b for b in editor.children[1].children if isinstance(b, widgets.Button) and b.description == name
    ).click()


def test_edits_reach_the_table_and_are_saved_only_on_request(folder):
    editor = new_editor()
    press(editor, "Add an expert")
    press(editor, "Add a question")
    for column, text in [(0, "D"), (1, "left_height"), (6, "0,2 0,4")]:
        editor.cells[-1][column].value = text
    assert editor.value.opinions["D", "left_height"] == {"expert 5": [0.2, 0.4]}
    assert not folder.exists()
    press(editor, "Save")
    assert current_experts() == new_editor().value == editor.value


def test_an_emptied_column_removes_its_expert():
    editor = new_editor()
    for row in editor.cells:
        row[3].value = ""
    assert list(editor.value.weights) == ["expert 1", "expert 3", "expert 4"]


def test_a_typing_mistake_is_shown_and_is_neither_used_nor_saved(folder):
    editor = new_editor()
    editor.cells[2][2].value = "tall"
    press(editor, "Save")
    assert "line 3: column 3 holds 'tall'" in editor.message.text
    assert editor.value == replace(example_experts(), bandwidth=0.08)
    assert not folder.exists()


@pytest.mark.parametrize("already_there", [True, False])
def test_asks_before_replacing_a_file_that_it_has_not_loaded(already_there, folder):
    folder.mkdir()
    editor = new_editor()
    editor.path.write_text("notes")
    editor = new_editor() if already_there else editor
    press(editor, "Save")
    assert editor.path.read_text() == "notes"
    assert "Save again" in editor.message.text
    press(editor, "Save")
    assert current_experts() == replace(example_experts(), bandwidth=0.08)


def test_the_recogniser_follows_the_table():
    editor, letters = new_editor(), lg.starter().select("ABC")
    explorer = recognizer_explorer(editor)
    explorer.controls["drawing"].show(letters.select("C").drawings[0])
    assert ">C<" in explorer.caption.value
    for row in editor.cells:
        row[0].value = row[0].value.replace("C", "<b>")
    assert ">&lt;b&gt;<" in explorer.caption.value
    editor.cells[2][1].value = "slant"
    assert "slant</span> are not used" in explorer.caption.value


def test_the_lab_and_a_new_editor_get_the_h_that_was_saved():
    lab, editor = lg.Lab(), new_editor()
    lab.controls.model.value = "Experts' opinions"
    editor.h.value = 0.21
    editor.save()
    lab.state.catch_up()
    assert lab.state.recognizer.model_.bandwidth_.tolist() == [0.21, 0.21]
    assert new_editor().h.value == 0.21


def test_the_bars_follow_a_change_of_classes():
    editor = new_editor()
    explorer = densities_explorer(editor)
    press(editor, "Add a question")
    for column, text in enumerate(["0", "left_height", "0.2"]):
        editor.cells[-1][column].value = text
    bars = explorer.figure.axes[-1]
    assert [label.get_text() for label in bars.get_xticklabels()] == ["A", "B", "C", "0"]
    assert [text.get_text() for text in bars.texts] == [
        "0.36",
        "0.27",
        "0.34",
        "0.03",
    ]  # the last gets the rest
    assert explorer.figure.value == densities_explorer(editor).figure.value


def test_on_a_table_the_experts_say_nothing_until_they_are_asked_about_it():
    editor = new_editor("iris")
    explorer = recognizer_explorer(editor)
    assert "setosa, versicolor, virginica" in explorer.caption.value and "wrong" not in explorer.caption.value
    press(editor, "Empty table for this data")
    for row, width in (3, "0.2"), (6, "1.3"):
        editor.cells[row][2].value = width
    assert "wrong on 33.3%" in explorer.caption.value and ">virginica<" in explorer.caption.value
