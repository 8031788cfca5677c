import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder of this test, so that none touches a real pool of letters."""
    monkeypatch.setenv("LETTERSGDA_FOLDER", str(tmp_path / "work"))
    return tmp_path / "work"


@pytest.fixture
def rng():
    return np.random.default_rng(0)
