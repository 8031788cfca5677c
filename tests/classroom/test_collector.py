import lettersgda as lg
from lettersgda.classroom.collector import Collector
from tests.io.obstacles import full_disk


def started(name="Ann"):
    collector = Collector("ABC", each=6)
    collector.name.value = name
    collector.start()
    return collector


def draw(collector):
    asked = collector.asked
    collector.pad.add_stroke([(0, 0), (50 + collector.bar.value, 90)])
    collector.next_button.click()
    return asked


def test_letters_come_in_shuffled_rounds_and_resume():
    first = started()
    asked = [draw(first) for _ in range(7)]
    second = Collector("ABC", each=6)
    assert (second.asked, second.bar.value) == (first.asked, 7)
    asked += [draw(second) for _ in range(11)]
    rounds = ["".join(asked[start : start + 3]) for start in range(0, 18, 3)]
    assert all(sorted(order) == list("ABC") for order in rounds)
    assert len(set(rounds)) > 1
    assert (second.asked, lg.Workspace().letters.labels) == (None, asked)


def test_a_corrected_name_keeps_the_drawings_and_another_person_starts_afresh():
    draw(started("Ana"))
    collector = started("Anna")
    assert collector.bar.value == 1
    collector.name.value = "Bo"
    collector.other_button.click()
    assert (collector.bar.value, lg.Workspace().letters.writers) == (0, ["Anna"])


def test_an_empty_pad_and_taking_back():
    collector = started()
    collector.next_button.click()
    assert "first" in collector.pad.message.latest.text
    asked = draw(collector)
    collector.back_button.click()
    assert (collector.asked, len(lg.Workspace().letters)) == (asked, 0)


def test_a_full_disk_leaves_the_drawing_on_the_pad():
    collector = started()
    with full_disk():
        asked = draw(collector)
    assert "No space" in collector.pad.message.latest.text
    assert (collector.asked, len(collector.pad.strokes)) == (asked, 1)
