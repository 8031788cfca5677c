import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_conda_and_pip_ask_for_the_same_libraries():
    for_pip = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for_conda = re.findall(r"^  - (\S+>=\S+)$", (ROOT / "environment.yml").read_text("utf-8"), re.MULTILINE)
    assert {line.replace("-base", "") for line in for_conda} - {"python>=3.11"} == set(for_pip)
