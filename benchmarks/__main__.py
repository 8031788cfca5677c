"""Run every benchmark but `startup` and `hub`, each in a process of its own. Keep the machine otherwise idle."""

import subprocess
import sys

from benchmarks.common import data_folder

WITH_DATA = (
    *("assignment", "alphabet", "alphabet_parts", "densities", "learning", "files"),
    *("paper", "interfaces", "marking", "marking_rules"),
)
WITHOUT_DATA = ("gda", "browser")

data, failures = str(data_folder(__doc__)), 0
for name in (*WITH_DATA, *WITHOUT_DATA):
    print(f"\n## {name}", flush=True)
    failures += (
        subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *[data] * (name in WITH_DATA)]) != 0
    )
sys.exit(failures)
