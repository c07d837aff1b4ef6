"""Puts uv into .tools/bin with whatever this computer has, and changes nothing outside the checkout."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv>=0.8"]


def succeeds(*command: object) -> bool:
    return subprocess.run([str(part) for part in command], check=False).returncode == 0


def from_path() -> bool:
    if found := shutil.which("uv"):
        (TOOLS / "bin").mkdir(parents=True)
        (TOOLS / "bin/uv").symlink_to(found)
    return bool(found)


def with_venv() -> bool:
    return (
        importlib.util.find_spec("ensurepip") is not None
        and succeeds(sys.executable, "-m", "venv", TOOLS)
        and succeeds(TOOLS / "bin/python", *INSTALL)
    )


def with_pip() -> bool:
    return importlib.util.find_spec("pip") is not None and succeeds(
        sys.executable, *INSTALL, "--target", TOOLS
    )


def main() -> None:
    print("Installing uv into .tools/", file=sys.stderr)
    for attempt in (with_venv, with_pip, from_path):
        shutil.rmtree(TOOLS, ignore_errors=True)
        if attempt():
            return
    sys.exit("Could not install uv. It needs the internet, and Python's venv or pip (Debian: python3-venv).")


if __name__ == "__main__":
    main()
