"""The site over real HTTP, on SQLite or on the PostgreSQL server of DATABASE_URL.

CLUBSITE_BENCH_GAMES lists the clubs' sizes. CLUBSITE_BENCH_CLUBS names a folder to keep them in.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.big_club import CUP, CUP_ROUNDS
from tests.benchmarks.clients import Judge, Phone, WrongAnswer
from tests.benchmarks.club_copies import copy_of, events_of, generated
from tests.benchmarks.crowd import crowd
from tests.server import PROGRAM, serving, site_environment

SIZES, CROWD_AT = "1000 10000 100000", 10_000
GROWTH_FROM, GROWTH_TO, GROWTH_GOAL = 10_000, 100_000, 1.5
READS, SAVES, WARM_UP = 200, 20, 2
STANDINGS, BUSIEST_PLAYER = f"/tournaments/{CUP}/", "/players/igrok-1/"


def timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)


def rows(site, cup, evening):
    """For each kind of work: its name, its goal in health checks, and the medians of it and of those."""
    phone, judge = Phone(site), Judge(site, 0)
    # Ten tables a round, after the generated ones.
    places = ((CUP_ROUNDS + 1 + game // 10, game % 10 + 1) for game in range(1000))

    def measure(work, times):
        health, taken = [], []
        for _ in range(WARM_UP + times):
            health += [timed(phone.ask, "/healthz") for _ in range(READS // times)]
            taken.append(work())
        return median(taken[WARM_UP:]), median(health)

    def fresh(address):
        if not phone.watch(address):
            raise WrongAnswer(f"{address} did not change after a save")

    def after_save(event, address=None, *, with_save=True):
        def work():
            saving = timed(judge.save, event, *next(places))
            return saving * with_save + (timed(fresh, address) if address else 0)

        return measure(work, SAVES)

    yield "Standings, unchanged", 5, measure(lambda: timed(phone.ask, STANDINGS), READS)
    yield "Rating, unchanged", 5, measure(lambda: timed(phone.ask, "/rating/"), READS)
    judge.ask(STANDINGS)
    yield "Standings, unchanged, to a judge", 5, measure(lambda: timed(judge.ask, STANDINGS), READS)
    phone.watch(STANDINGS)
    yield "A poll with nothing new", 3, measure(lambda: timed(phone.poll, (204,)), READS)
    yield "Save, then the standings", 80, after_save(cup, STANDINGS)
    yield "Save alone", "", after_save(evening)
    yield "Save, then the season's rating", 130, after_save(evening, "/rating/")
    yield "Save, then the rating of all time", 130, after_save(evening, "/rating/?season=all")
    yield "A fresh profile, the season", 130, after_save(evening, BUSIEST_PLAYER, with_save=False)
    all_time = f"{BUSIEST_PLAYER}?season=all"
    yield "A fresh profile, all time", 130, after_save(evening, all_time, with_save=False)


def recalculate(data_dir, variables):
    """With --check, which does the same work, and fails if the saves above left a wrong figure."""
    environment = site_environment(data_dir, **variables)
    if (
        done := subprocess.run([*PROGRAM, "recalculate", "--check"], env=environment, capture_output=True)
    ).returncode:
        sys.exit((done.stdout + done.stderr).decode())


def report(club, games, folder):
    """Prints the club's figures, and returns the milliseconds of each kind of work."""
    (cup, evening), figures = events_of(club), {}
    with copy_of(club, folder / "data") as variables:
        load = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
        print(f"### {games:,} games on {'PostgreSQL' if variables else 'SQLite'}{load}\n")
        print("| Work | ms | /healthz, ms | × /healthz | Goal |\n|---|--:|--:|--:|--:|")
        with serving(folder, **variables) as site:
            for name, goal, (taken, health) in rows(site, cup, evening):
                print(f"| {name} | {taken:.1f} | {health:.2f} | {taken / health:.1f} | {goal} |", flush=True)
                figures[name] = taken
            if games == CROWD_AT:
                print(f"\n{crowd(site, cup)}", flush=True)
        print(f"\nrecalculate: {timed(recalculate, folder / 'data', variables) / 1000:.1f} s\n", flush=True)
    return figures


def report_growth(smaller, larger):
    print(f"### {GROWTH_TO:,} games against {GROWTH_FROM:,}\n")
    print("| Work | Times as long | Goal |\n|---|--:|--:|")
    for name, taken in larger.items():
        goal = GROWTH_GOAL if name.startswith("Save") and "rating" in name else ""
        print(f"| {name} | {taken / smaller[name]:.2f} | {goal} |")


def main():
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        clubs = Path(os.environ.get("CLUBSITE_BENCH_CLUBS", scratch)).resolve()
        for games in map(int, os.environ.get("CLUBSITE_BENCH_GAMES", SIZES).split()):
            with tempfile.TemporaryDirectory() as folder:
                figures[games] = report(generated(clubs, games), games, Path(folder))
    if {GROWTH_FROM, GROWTH_TO} <= figures.keys():
        report_growth(figures[GROWTH_FROM], figures[GROWTH_TO])
