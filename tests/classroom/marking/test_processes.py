from functools import partial

import psutil
import pytest

from lettersgda.classroom.marking import processes
from lettersgda.classroom.marking.processes import run_jobs
from tests.classroom.marking.steps import step


def test_an_accident_costs_only_its_own_step(monkeypatch):
    monkeypatch.setattr(processes, "MAX_MEMORY", 300_000_000)
    accidents = {
        "import os; os._exit(3)": "code 3",
        "1 / 0": "ZeroDivisionError",
        "input()": "EOFError",
        "raise SystemExit": "SystemExit",
        "held = b'x' * 400_000_000\nwhile True: pass": "memory limit",
    }
    [found] = run_jobs([[partial(step, code) for code in [*accidents, "pass"]]], seconds=60)
    assert all(
        words in each["problem"] and each["before"]
        for words, each in zip(accidents.values(), found, strict=False)
    )
    assert found[-1] == {"before": True, "after": True}
    [[hung, last], []] = run_jobs(
        [[partial(step, "while True: print('spam')"), partial(step, "pass")], []], 1.5
    )
    assert "time limit" in hung["problem"] and "problem" not in last


def test_ctrl_c_ends_the_students_processes(tmp_path):
    def interrupt(share):
        if (note := tmp_path / "pid").exists() and note.read_text():
            raise KeyboardInterrupt

    code = f"import os, pathlib; pathlib.Path({str(tmp_path / 'pid')!r}).write_text(str(os.getpid()))\nwhile True: pass"
    with pytest.raises(KeyboardInterrupt):
        run_jobs([[partial(step, code)]], 60, interrupt)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))
