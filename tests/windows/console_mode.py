"""Runs on Windows: starts a class in a console with QuickEdit on, and tells if it stays on."""

import ctypes
import msvcrt
import subprocess
import sys

import psutil

QUICK_EDIT, EXTENDED_FLAGS = 0x40, 0x80
FLAGS = ["--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", r"C:\console"]

if sys.argv[-1] != "inside":
    command = [sys.executable, "-B", *sys.argv, "inside"]
    hidden = {"creationflags": subprocess.CREATE_NO_WINDOW, "stdin": subprocess.DEVNULL}
    sys.exit(subprocess.call(command, stdout=sys.stdout, stderr=sys.stdout, **hidden))

with open("CONIN$", "r+b", buffering=0) as console:  # noqa: PTH123
    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno()))

    def quick_edit():
        assert kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(mode.value & QUICK_EDIT)

    quick_edit()
    kernel.SetConsoleMode(handle, mode.value | QUICK_EDIT | EXTENDED_FLAGS)
    print("before", quick_edit(), flush=True)
    command = ["cmd", "/c", "call", sys.argv[1], *FLAGS]
    server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    next(line for line in server.stdout if line.startswith(b"http://"))
    print("serving", quick_edit(), flush=True)
    shell = psutil.Process(server.pid)
    for process in [shell, *shell.children(recursive=True)]:
        process.kill()
