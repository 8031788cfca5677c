from dataclasses import replace

import lettersgda as lg
from benchmarks.marking_rules import as_result
from benchmarks.simulated_group import drawn, task_source
from benchmarks.student_features import ASPECT, EASY, HARD, depth, zone
from lettersgda.classroom.marking.copies import from_the_course, same_features
from lettersgda.ink.record import encode


def design(letters, features, name="f"):
    return letters, {f"{name}{n}": feature for n, feature in enumerate(features)}


HONEST = [as_result(design(letters, features)) for letters, features in (EASY | HARD).items()]


def test_a_disguised_copy_names_the_other_student_and_costs_nothing(mark):
    original, disguised = EASY["KLS"], [f"7 - 100 * np.sqrt({each})" for each in EASY["KLS"][::-1]]
    designs = {
        "ann": design("KLS", original),
        "bo": design("SKL", disguised, "g"),
        "cy": design("KLS", EASY["PSV"]),
    }
    ann, bo, cy = mark({f"{name}.py": task_source(*each) for name, each in designs.items()})
    assert ann.flags == ["the same work as bo (the same features)"]
    assert bo.flags == ["the same work as ann (the same features)"]
    assert (ann.points, bo.points, cy.flags) == (5, 5, [])


def test_honest_designs_and_common_short_solutions_are_not_flagged():
    short = [ASPECT, zone(0, 1, 0, 0.5), depth("right", 0, 1)]
    group = HONEST + [as_result(design(letters, short)) for letters in ("LOT", "DEF", "XYZ", "PSV")]
    assert list(same_features(group)) == [] and not any(map(from_the_course, group))


def test_many_copies_of_one_task_do_not_pass_for_a_common_solution():
    copies = [as_result(design("DOQ", HARD["DOQ"], f"g{n}_")) for n in range(8)]
    flagged = {n for pair in same_features(copies + HONEST) for n in pair}
    assert [(copies + HONEST)[n].letters for n in flagged] == [list("DOQ")] * 9


def test_the_same_ink_is_found_when_it_is_moved_and_signed_anew(mark):
    own = drawn("ABC", "Ann", 1, each=3)
    moved = (
        replace(each, drawing=lg.Drawing(each.drawing.ink * 1.7 + 31, each.drawing.ends), writer="Bo")
        for each in own
    )
    pools = {"Ann": own, "Bo": moved, "Cy": drawn("ABC", "Cy", 2, each=3) + own}
    files = {f"{name}/my_letters.jsonl": b"".join(map(encode, pool)).decode() for name, pool in pools.items()}
    ann, bo, cy = mark(files | {f"{name}/my_name.txt": name for name in pools} | {"Ann/a.ipynb": ""})
    assert ann.flags == ["the same work as Bo (the same ink in 9 drawings)"] and bo.flags and not cy.flags
