"""Lints and type-checks the JavaScript, first installing the tools that package.json names."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def main() -> int:
    if not (npm := shutil.which("npm")):
        print("The JavaScript was not checked: that needs Node 18 or later, with npm.")
        return 1 if os.environ.get("CI") else 0
    wanted, stamp = (ROOT / "package.json").read_bytes(), ROOT / "node_modules" / ".wanted"
    if not stamp.exists() or stamp.read_bytes() != wanted:
        install = [npm, "install", "--no-package-lock", "--no-audit", "--no-fund"]
        if failed := subprocess.call(install, cwd=ROOT):
            return failed
        stamp.write_bytes(wanted)
    return subprocess.call([npm, "run", "--silent", "check"], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
