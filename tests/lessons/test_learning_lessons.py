"""What lessons 14 to 17 tell the student to look for is there to be seen."""

import re

import numpy as np
import pytest

import lettersgda as lg
from lettersgda.lessons.learning import explorers as learning
from lettersgda.lessons.learning import separating_functions
from lettersgda.lessons.learning.exercises import learning_step
from lettersgda.lessons.learning.recurrence import SCHEDULES
from lettersgda.lessons.map_of_methods import explorers as methods
from lettersgda.lessons.map_of_methods import knowledge
from lettersgda.lessons.priors import sequential
from lettersgda.lessons.priors.explorers import cost_explorer
from lettersgda.lessons.self_learning import explorers as clustering
from lettersgda.lessons.self_learning import k_means, self_training
from lettersgda.lessons.shared.sample import lesson_sample
from lettersgda.lessons.shared.two_classes import TwoClasses
from lettersgda.models.clustering import Clusters


def caption(explorer, **values):
    with explorer.holding():
        for name, value in values.items():
            explorer.controls[name].value = value
    assert explorer.message.text == ""
    return explorer.caption.value


def decimals(text):
    return [float(number) for number in re.findall(r"\d+\.\d+", text)]


def test_the_risk_of_the_made_up_classes_is_the_mean_loss():
    classes, c = TwoClasses(2, 0.7), np.array([0.2, -0.1, 0.4])
    points, labels = classes.sample(400_000)
    terms = np.insert(points, 0, 1, axis=1)
    assert classes.risk(c) == pytest.approx(((labels - terms @ c) ** 2).mean() / 2, rel=0.01)
    assert classes.optimum == pytest.approx(np.linalg.lstsq(terms, labels)[0], abs=0.005)
    assert lg.GDA().fit(*classes.exact_sample(9)).covariances_[0] == pytest.approx(np.eye(2))


def test_one_rate_stops_early_one_never_stops_and_two_converge():
    classes, early, late = TwoClasses(), {}, {}
    for name in SCHEDULES:
        path = learning.scheduled_path(learning_step, *classes.sample(10_000), name, 0.6)
        excess = classes.risk(path) - classes.least_risk
        early[name], late[name] = excess[200:600].mean(), excess[-2000:].mean()
    assert [name for name in SCHEDULES if late[name] < early[name] / 2] == ["a / n", "a / √n"]


def test_the_player_steps_and_tells_of_divergence_in_words():
    player = learning.steps_player()
    _, back, forward = player.children[0].children[-1].children
    for press in (forward, forward, back):
        press.click()
    assert player.values["n"] == 13
    assert "no boundary yet" in caption(player, n=0)
    assert "diverged" in caption(player, n=250, schedule="a / 5, constant", a=10)


def test_only_the_scalar_rate_suffers_from_units():
    explorer = learning.matrix_explorer()
    even, stretched = (decimals(caption(explorer, stretch=stretch)) for stretch in (1, 30))
    assert stretched[0] > even[0] + 0.02
    assert stretched[1:] == pytest.approx(even[1:], abs=0.002)


def test_the_two_times_agree_under_a_small_rate_and_only_one_diverges():
    explorer = learning.continuous_explorer()
    assert decimals(caption(explorer, a=0.1))[0] < 0.05
    assert "discrete algorithm diverged" in caption(explorer, a=100)


def test_every_loss_and_basis_learns_the_irises():
    explorer = separating_functions.one_vs_rest_explorer(lesson_sample("iris"))
    for name in ("basis", "loss"):
        for option in explorer.controls[name].options:
            assert decimals(caption(explorer, **{name: option}))[0] < 20


def test_the_worst_day_of_a_late_forecast_comes_long_before_the_peak():
    explorer = cost_explorer()
    for delay in (7, 14, 21, 28):
        recent, extrapolated = np.reshape(decimals(caption(explorer, delay=delay)), (4, 2))[1:3]
        days, errors = explorer.figure.axes[0].lines[2].get_data()
        assert extrapolated[0] < recent[0] and extrapolated[1] > recent[1] and days[errors.argmax()] < 90


def test_counting_is_slow_and_biased_and_em_believes_the_densities():
    explorer = sequential.patients_explorer()
    truth, counted, em = decimals(caption(explorer))
    assert abs(em - truth) < 0.05 < 0.1 < truth - counted
    truth, counted, em = decimals(caption(explorer, N=20, gap=1))
    assert abs(em - truth) < 0.05 < counted - truth
    assert decimals(caption(explorer, gap=2, drift=2))[2] < 0.005


def test_new_priors_lower_the_error_on_a_class_that_overlaps():
    _, before, _, _, em, after = decimals(caption(sequential.sample_explorer(lesson_sample())))
    assert em == pytest.approx(0.8, abs=0.05) and after < 0.7 * before


@pytest.mark.parametrize("kind", ["shared", "full"])
def test_self_training_helps_across_a_gap_and_harms_without_one(kind):
    explorer = self_training.two_classes_explorer()
    before, after, _ = decimals(caption(explorer, kind=kind))
    assert after < before / 2
    before, after, _ = decimals(caption(explorer, gap=2))
    assert after > before + 3


def test_real_digits_are_learned_with_few_labels_and_with_none():
    before, after = decimals(caption(self_training.digits_explorer()))
    assert after < 0.6 * before
    assert decimals(caption(k_means.digits_explorer()))[0] > 0.5


def test_j_never_rises_and_its_end_depends_on_the_start():
    explorer = k_means.rounds_explorer(lesson_sample(most=80))
    J = [decimals(caption(explorer, n=n, K=5))[0] for n in range(0, 13, 3)]
    assert sorted(J, reverse=True) == J and J[-1] != decimals(caption(explorer, seed=2))[0]


def test_the_clusterings_show_what_the_lesson_says():
    kmeans, mixture = decimals(caption(clustering.long_classes_explorer(), length=10))
    assert kmeans < 0.6 < 0.95 < mixture
    assert Clusters(method="mixture").fit(clustering.four_clouds()).n_clusters_ == 4
    assert "<b>4</b>" in caption(clustering.dendrogram_explorer(), share=0.3)


def test_every_level_of_knowledge_solves_the_easy_problem():
    explorer = knowledge.knowledge_explorer()
    assert np.ptp([decimals(caption(explorer, step=step))[-1] for step in range(1, 7)]) < 3


def test_an_empty_pad_shows_a_point_between_two_classes():
    explorer = methods.verdicts_explorer({"GDA": lg.GDA()}, lesson_sample())
    assert "halfway between the means" in explorer.caption.value
    assert {"A", "B"} == {label.get_text() for label in explorer.figure.axes[0].texts}


def test_a_table_gets_sliders_in_its_own_units_in_place_of_the_pad():
    explorer = methods.verdicts_explorer({"GDA": lg.GDA()}, lesson_sample("iris"))
    assert "setosa" in caption(explorer, across=1.5, up=0.2)
    assert "virginica" in caption(explorer, across=6, up=2.2)
