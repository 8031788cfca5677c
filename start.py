"""Set up everything in .venv, and then open the lab or run the tests.

python start.py [options of the lettersgda command]
python start.py test [options of pytest]
"""

import contextlib
import hashlib
import io
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PARALLEL = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile")
WINDOWS = sys.platform == "win32"
# Windows allows 259 characters in a path. JupyterLab's files add 162 to the project's folder, and a student's 85.
DEEPEST_WITH_VENV, DEEPEST = 80, 170


def environment_for(root: Path) -> Path:
    """That is .venv, unless the project lies too deep for Windows, as it may under OneDrive."""
    if not WINDOWS or (depth := len(str(root))) <= DEEPEST_WITH_VENV:
        return root / ".venv"
    if depth > DEEPEST:
        sys.exit(
            f"The path of this folder has {depth} characters, which leaves Windows no room for the files in it. "
            f"Move the folder nearer to the top of the disk, such as into {Path.home()}."
        )
    return Path.home() / ".lettersgda" / hashlib.sha256(bytes(root)).hexdigest()[:8]


def link_in_ascii(libraries: Path, root: Path) -> None:
    """pip writes the project's path in UTF-8, but on Windows Python 3.11 reads it in the local code page."""
    for link in libraries.glob("*lettersgda.pth"):
        link.write_text(f"import sys; sys.path.append({str(root)!a})\n", "ascii")


def install(extras: str) -> Path:
    """Install the project by its path, unless that was done since its requirements changed. Returns its Python."""
    folder = environment_for(ROOT)
    python = folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
    stamp, wanted = folder / f"installed{extras}.txt", bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if python.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return python
    print(f"Setting up in {folder}. The first time, this takes a few minutes.", flush=True)
    try:
        venv.create(folder, with_pip=True, symlinks=not WINDOWS, clear=not python.exists())
        subprocess.run([python, "-m", "pip", "install", "--editable", f".{extras}"], cwd=ROOT, check=True)
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed. Mend what the message above names, and run this command again.")
    except OSError as error:
        sys.exit(f"The set-up failed: {error}. If the lab is running, stop it. Then run this command again.")
    if WINDOWS:
        link_in_ascii(folder / "Lib" / "site-packages", ROOT)
    stamp.write_bytes(wanted)
    return python


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"lettersgda needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe may lack a letter of the path
    if arguments[:1] == ["test"]:
        return subprocess.call([install("[test]"), "-m", "pytest", *PARALLEL, *arguments[1:]], cwd=ROOT)
    python = install("[book]" if arguments[:1] == ["book"] else "[voila]")
    process = subprocess.Popen([python, "-m", "lettersgda", *arguments])
    while process.returncode is None:
        # JupyterLab gets the Ctrl+C too, and asks whether to stop.
        with contextlib.suppress(KeyboardInterrupt):
            process.wait()
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
