"""The real program, which can be held at a write's commit so that a test kills it at a known moment.

A file `hold-before` or `hold-after` in the working folder asks for that; the file `held` tells of it.
"""

import runpy
import sys
import threading
from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper

ROOT = Path(__file__).resolve().parents[2]
commit = BaseDatabaseWrapper.commit


def hold(moment):
    from clubsite.club.writing import current_write

    if current_write() and Path(f"hold-{moment}").exists():
        Path(f"hold-{moment}").rename("held")
        threading.Event().wait()


def held_commit(connection):
    hold("before")
    commit(connection)
    hold("after")


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    BaseDatabaseWrapper.commit = held_commit
    runpy.run_path(str(ROOT / "manage.py"), run_name="__main__")
