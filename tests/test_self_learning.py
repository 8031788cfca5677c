import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import lettersgda as lg
from lettersgda.features.shape.columns import measure
from lettersgda.ink import SELF_LABELLED
from lettersgda.ink.simulator import SIMULATED_LETTERS, simulate
from lettersgda.models.clustering import Clusters
from lettersgda.self_learning import after_service, group_rows, letter_rows


@pytest.fixture(scope="module")
def first():
    return lg.Recognizer(lg.tasks.OWN).fit(lg.starter())


def test_service_marks_what_it_labels_and_leaves_the_first_recogniser_alone(first):
    letters, means = simulate("MVZ", 10, seed=9), first.model_.means_.copy()
    second = after_service(first, lg.TrainingSet.from_drawings(letters.drawings, ["?"] * 30, letters.writers))
    learned = second.letters_[len(first.letters_) :]
    assert set(learned.origins) == {SELF_LABELLED}
    assert set(learned.labels) == set("MVZ")
    assert set(learned.writers) == set(letters.writers)
    assert np.array_equal(first.model_.means_, means)
    assert SELF_LABELLED not in first.letters_.origins
    assert second.model_.means_ == pytest.approx(lg.Recognizer(first.task).fit(second.letters_).model_.means_)
    assert len(second.rows_) == len(second.labels_) == len(second.weights_) == len(second.letters_)


@pytest.mark.parametrize("drawings", [[], [lg.Drawing.from_strokes([[(1, 1)]])]])
def test_nothing_is_learned_from_nothing_or_from_a_dot(first, drawings):
    assert after_service(first, drawings).letters_ == first.letters_


def test_the_projection_groups_new_hands_better_than_raw_features_do():
    letters = simulate(SIMULATED_LETTERS, 15, seed=9, per_writer=1)
    raw = Clusters(26).fit_predict(measure(letters.drawings))
    projected = adjusted_rand_score(letters.labels, group_rows(letter_rows(letters), 26))
    assert projected > max(0.8, adjusted_rand_score(letters.labels, raw) + 0.1)
