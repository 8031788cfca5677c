import time

import pytest
from jupyter_client.manager import run_kernel

ENDLESS = """
from pathlib import Path
from lettersgda.widgets.panel import Message

message = Message()

@message.guarded
def endless():
    while True:
        Path("looping").touch()
"""


def test_interrupt_reaches_a_callback_on_a_subshells_thread(tmp_path):
    with run_kernel(cwd=tmp_path) as client:
        if "kernel subshells" not in client.kernel_info(reply=True)["content"].get("supported_features", []):
            pytest.skip("This ipykernel runs every callback on the main thread.")
        client.execute_interactive(ENDLESS, timeout=60)
        client.control_channel.send(client.session.msg("create_subshell_request", {}))
        request = client.session.msg("execute_request", {"code": "endless()", "silent": False})
        request["header"]["subshell_id"] = client.get_control_msg(timeout=30)["content"]["subshell_id"]
        client.shell_channel.send(request)
        deadline = time.monotonic() + 30
        while not (tmp_path / "looping").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        client.execute_interactive("pass", timeout=30)  # a cell in between must not undo the arrangement
        client.parent.interrupt_kernel()
        assert client.get_shell_msg(timeout=30)["content"]["ename"] == "KeyboardInterrupt"
        check = "with message.catching(): pass\nassert 'Interrupted' in message.text"
        assert client.execute_interactive(check, timeout=30)["content"]["status"] == "ok"
