import numpy as np
import pytest

from lettersgda.evaluation import cross_validate
from lettersgda.lessons.evaluation.data import task_for, with_wrong_labels
from lettersgda.lessons.evaluation.explorers import suspects_explorer
from lettersgda.lessons.shared.letters import lesson_data


@pytest.mark.parametrize(("source", "noun"), [(None, "letters"), ("wine", "examples")])
def test_the_caption_counts_the_changed_labels_among_the_suspects(source, noun):
    data = lesson_data("ABC", source, most_simulated=20)
    changed = with_wrong_labels(data, 6)
    result = cross_validate(task_for(data), changed)
    assert f" {noun}, " in repr(result)
    places = np.flatnonzero(np.array(data.labels) != np.array(changed.labels))
    wrongly_labelled = {changed.identities[place] for place in places}
    explorer = suspects_explorer(result, data)
    for confidence in 0.5, 1.0:
        explorer.controls["confidence"].value = confidence
        found = sum(
            result.examples.identities[place] in wrongly_labelled for place in result.suspects(confidence)
        )
        assert found > 0 or confidence == 1
        assert f"<b>{found} of the 6</b>" in explorer.caption.value
