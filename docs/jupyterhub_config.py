"""JupyterHub for a group that uses lettersgda. Add your own logins and HTTPS below: see serving.md."""

import sys

c = get_config()  # noqa: F821

FOLDER = "lettersgda-work"  # in each student's home

# This runs as the student, whenever their server starts. It never overwrites a notebook that they changed.
START = """
umask 077  # classmates have accounts on this machine too
export JUPYTER_RUNTIME_DIR="$(mktemp -d)"  # for the kernels' sockets, whose paths must be short
"$0" -m lettersgda open --copy-only --no-answers
exec "$0" -m jupyterhub.singleuser "$@"
"""
c.Spawner.cmd = ["sh", "-c", START, sys.executable]
c.Spawner.default_url = f"/lab/tree/{FOLDER}/00_index.ipynb"
c.Spawner.environment = {
    "LETTERSGDA_FOLDER": f"~/{FOLDER}",  # one pool of letters, wherever a notebook or a terminal is opened
    "OMP_NUM_THREADS": "1",  # the students share the cores
}
c.Spawner.http_timeout = 300  # a whole group logs in within one minute
c.Spawner.args = [
    "--MappingKernelManager.cull_idle_timeout=1800",  # a closed notebook's kernel would keep its memory
    "--KernelManager.transport=ipc",  # any account could listen to a kernel's TCP ports
]
