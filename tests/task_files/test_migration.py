from pathlib import Path

import pytest

import lettersgda as lg
from lettersgda.ink.simulator import simulate
from lettersgda.task_files import load_task

SAVED = (Path(__file__).parents[1] / "format_1" / "folder" / "task_shapes.py").read_text("utf-8")


def loaded(folder, *replacements):
    source = SAVED
    for old, new in replacements:
        source = source.replace(old, new)
    (path := folder / "task_old.py").write_text(source, "utf-8")
    task = load_task(path)
    assert path.read_text("utf-8") == source
    return task


def test_a_task_of_the_old_model_gets_todays(tmp_path):
    task = loaded(tmp_path)
    assert repr((task.model, task.projection)) == repr(
        (lg.tasks.ALPHABET.model, lg.tasks.ALPHABET.projection)
    )


@pytest.mark.parametrize(
    "model",
    [
        [("Committee()", "Committee(priors=[0.5, 0.3, 0.2])")],
        [
            ("committee import Committee", "style_mixture import StyleMixture as Mine"),
            ("Committee()", "Mine(rows_per_style=50, shrinkage=0.5, priors=[0.5, 0.3, 0.2])"),
        ],
    ],
)
def test_settings_that_keep_their_meaning_are_kept(tmp_path, model):
    task = loaded(tmp_path, *model, ("Axes(first", "Axes(n_axes=9, n_principal=50, first"))
    recognizer = lg.Recognizer(task).fit(letters := simulate("ABC", 4))
    assert (recognizer.model_.priors_.tolist(), task.projection.n_axes) == ([0.5, 0.3, 0.2], 9)
    assert recognizer.predict(letters).tolist() == letters.labels
