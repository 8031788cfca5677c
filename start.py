"""Set up everything in .venv, and then open the lab or run the tests.

python start.py [options of the lettersgda command]
python start.py test [options of pytest]
"""

import contextlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extras: str) -> None:
    """Install the project by its path, unless that was done here and since its requirements last changed."""
    stamp, wanted = VENV / f"installed{extras}.txt", bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up. The first time, this takes a few minutes.", flush=True)
    try:
        venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32", clear=not PYTHON.exists())
        subprocess.run([PYTHON, "-m", "pip", "install", "--editable", f".{extras}"], cwd=ROOT, check=True)
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed: see the message above. Check the network, and run this command again.")
    stamp.write_bytes(wanted)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"lettersgda needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("[book]" if arguments[:1] == ["book"] else "[voila]")
    process = subprocess.Popen([PYTHON, "-m", "lettersgda", *arguments])
    while process.returncode is None:
        with contextlib.suppress(
            KeyboardInterrupt
        ):  # JupyterLab gets the Ctrl+C too, and asks whether to stop
            process.wait()
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
