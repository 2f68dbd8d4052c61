"""An app whose kernels can be made to go wrong as they start, and whose limits are short."""

import os
import sys
import time
from contextlib import contextmanager

from support import running

# Python runs this first in every process. A kernel takes the oldest fault that waits, and runs it.
HOOK = """import json, os, pathlib, signal, socket, sys, time
if "ipykernel_launcher" in sys.orig_argv:
    for fault in sorted(pathlib.Path(__file__).parent.glob("*.fault"))[:1]:
        code = fault.read_text()
        fault.unlink()
        exec(code)
"""
# Jupyter picks a kernel's ports, lets them go, and only then starts it.
PORT_TAKEN = """port = json.loads(pathlib.Path(sys.orig_argv[-1]).read_text())["shell_port"]
holder = socket.create_server(("127.0.0.1", port))"""
STOPPED = "os.kill(os.getpid(), signal.SIGSTOP)"
SLOW = "until = time.time() + 6\nwhile time.time() < until: sum(range(2_000_000)); time.sleep(0.3)"
MAIN = """import sys
from gamecore.hosts import cli
from gamecore.hosts.app import kernels, run
run.LIMIT, run.IMPORTING, run.SILENT, run.STUBBORN, kernels.REFILL = {limit}, 20, 3, 2, 0.5
wanted, preheat = {preheated!r}, kernels.Kernels.preheat
kernels.Kernels.preheat = lambda self, name: name in wanted and preheat(self, name)
sys.exit(cli.main())"""


@contextmanager
def faulty_app(tmp_path, notebooks, preheated=(), limit=30):
    """Its `fault(code)` is for the next kernel to start. It preheats only the lessons named."""
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    (hooks / "sitecustomize.py").write_text(HOOK)
    path = os.pathsep.join(filter(None, [str(hooks), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-c", MAIN.format(limit=limit, preheated=preheated)]
    command += ["--no-browser", "--port", "0", "--notebooks", str(notebooks)]
    with running(command, tmp_path, env={"PYTHONPATH": path}) as server:
        server.fault = lambda code: (hooks / f"{time.time_ns()}.fault").write_text(code)
        yield server
