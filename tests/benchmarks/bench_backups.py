"""`backup` and `restore` on a large club: on SQLite, or into the PostgreSQL server of DATABASE_URL.

CLUBSITE_BENCH_GAMES lists the clubs' sizes. CLUBSITE_BENCH_CLUBS names a folder to keep them in.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.benchmarks.bench_site import BUSIEST_PLAYER, STANDINGS, timed
from tests.benchmarks.big_club import CUP_ROUNDS
from tests.benchmarks.clients import Judge, Phone
from tests.benchmarks.club_copies import events_of, generated, migrate
from tests.server import PROGRAM, serving, site_environment

SIZES = "10000"
MEGABYTE = 2**20
#: The unit of `ru_maxrss`.
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(name, data_dir, *arguments, **variables):
    """One command in a process of its own."""
    started, environment = time.perf_counter(), site_environment(data_dir, **variables)
    process = subprocess.Popen([*PROGRAM, *arguments], env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{name} failed.")
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(f"| {name} | {wall:.1f} | {cpu:.1f} | {usage.ru_maxrss * PEAK_UNIT // MEGABYTE} |", flush=True)


@contextmanager
def empty_postgres():
    import psycopg

    server, name = os.environ["DATABASE_URL"], f"clubsite_bench_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def slowest_first_use(folder, cup, variables):
    """A planner without statistics would show here."""
    with serving(folder, **variables) as site:
        phone, judge = Phone(site), Judge(site, 0)
        pages = ("/", STANDINGS, "/rating/?season=all", f"{BUSIEST_PLAYER}?season=all", "/statistics/")
        taken = {page: timed(phone.ask, page) for page in pages}
        taken["a save"] = timed(judge.save, cup, CUP_ROUNDS + 1, 1)
    slowest = max(taken, key=taken.get)
    print(f"| The slowest first request: {slowest} | {taken[slowest] / 1000:.1f} | | |", flush=True)


def bring_back(backup, folder, cup, database, **variables):
    folder.mkdir(exist_ok=True)
    data_dir = folder / "data"
    migrate(data_dir, **variables)
    measure(f"Restore into {database}", data_dir, "restore", backup, **variables)
    slowest_first_use(folder, cup, variables)
    measure("`recalculate --check`", data_dir, "recalculate", "--check", **variables)
    if variables:
        measure(f"Backup of {database}", data_dir, "backup", folder / "again.zip", **variables)
    measure("Restore with `--replace`", data_dir, "restore", backup, "--replace", **variables)


def report(club, games, folder):
    backup, cup = folder / "club.zip", events_of(club)[0]
    shutil.copytree(club.parent, folder / "source")
    print(f"### {games:,} games, load average {os.getloadavg()[0]:.1f}\n")
    print("| Work | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    measure("Backup of SQLite", folder / "source", "backup", backup)
    if os.environ.get("DATABASE_URL"):
        with empty_postgres() as url:
            bring_back(backup, folder / "restored", cup, "PostgreSQL", DATABASE_URL=url)
    else:
        bring_back(backup, folder / "restored", cup, "SQLite")
    sizes = [path.stat().st_size / MEGABYTE for path in (backup, club)]
    print("\nThe backup takes {:.1f} MB, and the SQLite file {:.1f} MB.\n".format(*sizes), flush=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        clubs = Path(os.environ.get("CLUBSITE_BENCH_CLUBS", scratch)).resolve()
        for games in map(int, os.environ.get("CLUBSITE_BENCH_GAMES", SIZES).split()):
            with tempfile.TemporaryDirectory() as folder:
                report(generated(clubs, games), games, Path(folder))
