import numpy as np
import pytest

import lettersgda as lg
from lettersgda.ink.cursive_forms import CURSIVE_FORMS
from lettersgda.ink.invented import invented_symbols
from lettersgda.ink.pen_path import choose_paths, curve
from lettersgda.ink.print_forms import PRINT_FORMS
from lettersgda.ink.scribbles import scribbles
from lettersgda.ink.simulator import SIMULATED_LETTERS, simulate


def test_it_gives_the_letters_asked_for_marked_as_simulated():
    letters = simulate("AZ", 5)
    assert letters.counts() == {"A": 5, "Z": 5}
    assert set(letters.origins) == {"simulated"}
    assert sorted(set(letters.writers)) == ["simulated-01", "simulated-02", "simulated-03"]
    assert len(set(letters.drawings)) == 10


def test_a_drawing_depends_on_the_seed_and_not_on_the_other_letters():
    assert simulate("B", 4, seed=3) == simulate("ABC", 4, seed=3).select("B")
    assert simulate("B", 4, seed=3) != simulate("B", 4, seed=4)


def test_the_starter_file_is_what_the_simulator_writes():
    fresh = simulate(SIMULATED_LETTERS, 3, seed=1, per_writer=1)
    for stored, made in zip(lg.starter(), fresh, strict=False):
        assert (stored.label, stored.writer, stored.drawing.ends) == (
            made.label,
            made.writer,
            made.drawing.ends,
        )
        np.testing.assert_allclose(stored.drawing.ink, made.drawing.ink, atol=1)


def test_a_writer_is_more_like_themself_than_like_others():
    rows = lg.tasks.ALPHABET.features.transform(simulate("G", 60))
    same, other = (np.linalg.norm(rows[2::2] - rest, axis=1).mean() for rest in (rows[3::2], rows[1:-1:2]))
    assert same < 0.75 * other


@pytest.mark.parametrize(
    ("arguments", "cause"), [(("AЖ", 1), "Ж"), (("A", -1), "per_letter"), (("A", 2.5), "whole")]
)
def test_bad_requests_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        simulate(*arguments)


@pytest.mark.parametrize("forms", [PRINT_FORMS, CURSIVE_FORMS])
def test_every_form_is_about_as_tall_as_a_capital(forms, rng):
    assert "".join(forms) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    for form in (form for ways in forms.values() for form in ways * 12):
        points = np.vstack([curve(path) for path in choose_paths(form, rng)])
        assert 9 <= np.ptp(points[:, 1]) <= 13, form


def test_corners_join_straight_lines_and_other_points_a_curve(rng):
    [sharp], [smooth] = (choose_paths(form, rng) for form in ("0,0 5,5! 10,0", "0,0 5,5 10,0"))
    x, y = curve(sharp).T
    np.testing.assert_allclose(y, 5 - abs(x - 5), atol=1e-6)
    x, y = curve(smooth).T
    assert (y - (5 - abs(x - 5))).max() > 0.5


def test_scribbles_are_seeded_and_have_up_to_four_strokes():
    assert scribbles(40) == scribbles(40) != scribbles(40, seed=1)
    assert {len(drawing.strokes) for drawing in scribbles(40)} == {1, 2, 3, 4}


def test_invented_symbols_are_seeded_simulated_and_written_by_different_hands():
    symbols = invented_symbols(5, 3)
    assert symbols.drawings == invented_symbols(5, 3).drawings != invented_symbols(5, 3, seed=1).drawings
    assert set(symbols.counts().values()) == {3}
    assert set(symbols.origins) == {"simulated"}
    assert len(set(symbols.drawings)) == len(set(symbols.writers)) == 15
