"""Every check, as `python start.py test` runs them.

`--quick` leaves out the browsers and what is marked `slow`. `--windows` runs only the tests
under Wine, which are in no other run. Other arguments go to pytest alone.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LINTERS = ("ruff check", "ruff format --check", "mypy", "lint-imports", "python tools/scripts.py")
# A file's tests share its servers, so each file goes to one process.
PARALLEL = "pytest -n logical --maxprocesses 4 --dist loadfile --ignore tests/browser"
QUICK = (*LINTERS, f"{PARALLEL} -m 'not slow'")
CHECKS = (
    *LINTERS,
    "pytest --nbval --nbval-current-env notebooks",
    PARALLEL,
    "pytest tests/browser",  # apart, since Playwright holds the event loop that others need
)
CHORES = {"--rewrite-outputs": "tools/outputs.py", "--update-messages": "tools/messages.py"}


def run(*command: str) -> int:
    print("\n$", *command, flush=True)
    scripts = Path(sys.executable).parent
    path = f"{scripts}{os.pathsep}{os.environ.get('PATH', '')}"
    program = [str(scripts / command[0]), *command[1:]]
    return subprocess.call(program, cwd=ROOT, env={**os.environ, "PATH": path})


def passes(check: str) -> bool:
    """Tests that drive servers and browsers can time out on a busy machine, so those that fail
    get one more try. The first failure stays in the log, and is worth reading."""
    command = shlex.split(check)
    code = run(*command)
    if code == 1 and command[0] == "pytest" and "--nbval" not in command:
        code = run(*command, "--last-failed", "--last-failed-no-failures", "none")
        if code == 0:
            print("\nWARNING: the tests that failed above passed only on a second try.")
    return code == 0


def main(arguments: list[str]) -> int:
    if arguments and arguments[0] in CHORES:
        return run(Path(sys.executable).name, CHORES[arguments[0]], *arguments[1:])
    if arguments[:1] == ["--windows"]:
        return run("pytest", "tests/windows", *arguments[1:])
    quick = arguments == ["--quick"]
    if arguments and not quick:
        return run("pytest", *arguments)
    failed = [check for check in (QUICK if quick else CHECKS) if not passes(check)]
    print(f"\nFAILED: {'; '.join(failed)}" if failed else "\nEvery check that ran has passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
