import numpy as np
import pytest
from sklearn.pipeline import make_pipeline

import lettersgda as lg
from lettersgda.features import FeatureError

DRAWINGS = [lg.Drawing.from_bitmap(np.eye(size)) for size in (2, 3, 9)]


def area(drawing):
    return drawing.bitmap.sum()


def test_columns_are_named_after_the_functions():
    features = lg.FeatureSet([area, lambda drawing: 1, lambda drawing: drawing.bitmap.any()])
    assert features.get_feature_names_out().tolist() == ["area", "feature_2", "feature_3"]
    assert features.transform(DRAWINGS).tolist() == [[2, 1, 1], [3, 1, 1], [9, 1, 1]]
    assert features.transform([]).shape == (0, 3)


def test_works_in_a_pipeline():
    pipeline = make_pipeline(lg.FeatureSet([area]), lg.GDA()).fit(DRAWINGS, ["small", "small", "large"])
    assert pipeline.predict(DRAWINGS).tolist() == ["small", "small", "large"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: np.nan, "nan"),
        (lambda: "3", "str"),
        (lambda: np.ones(2), "ndarray"),
    ],
)
def test_a_failing_feature_is_named_with_its_drawing(fault, cause):
    def fragile(drawing):
        return fault() if area(drawing) == 3 else 0.0

    with pytest.raises(FeatureError, match=f"fragile .*{cause}.* drawing 2") as caught:
        lg.FeatureSet([area, fragile]).transform(DRAWINGS)
    assert caught.value.drawing is DRAWINGS[1]


def test_a_single_drawing_gets_advice():
    with pytest.raises(ValueError, match="brackets"):
        lg.features.BANDS.transform(DRAWINGS[0])
