"""`import_games` on a club's whole history, and on ten with their own players, stages and seasons."""

import csv
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GOAL_SECONDS = 15
#: The size of the real history.
GAMES, PLAYERS, SEASONS = 5073, 585, 27
ROLES = ["civilian"] * 6 + ["sheriff", "mafia", "mafia", "don"]
MANAGE = Path(__file__).parents[2] / "manage.py"


def history():
    if folder := os.environ.get("CLUBSITE_REFERENCE_DATA"):
        with Path(folder, "club", "history.csv").open(encoding="utf-8-sig", newline="") as file:
            return "history.csv", list(csv.DictReader(file))
    return "generated games", list(generated(random.Random(1)))


def generated(chance):
    for number in range(GAMES):
        season, winner = number * SEASONS // GAMES, chance.choice(["red", "black"])
        players = chance.sample(range(season * 20, min(season * 20 + 65, PLAYERS)), 10)
        for seat, (player, role) in enumerate(zip(players, chance.sample(ROLES, 10), strict=True), 1):
            yield {
                "season": f"Season {season}",
                "stage": f"season{season}",
                "round": number + 1,
                "seat": seat,
                "player": f"Player {player}",
                "role": role,
                "winner": winner,
                "bonus": chance.choice(["", "", "", "0.3"]),
            }


def write(path, rows, times):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for copy in range(times):
            for row in rows:
                own = {name: f"{row[name]}-{copy}" for name in ("season", "stage", "player") if row[name]}
                writer.writerow(row | own if copy else row)


def run(folder, *arguments):
    """Wall seconds, CPU seconds and the output of one command, in its own process and SQLite database."""
    environment = {name: value for name, value in os.environ.items() if not name.endswith("DATABASE_URL")} | {
        "CLUBSITE_DATA_DIR": folder,
        "LANGUAGE": "en",
    }
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(
        [sys.executable, MANAGE, *arguments], env=environment, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.perf_counter() - started, cpu, done.stdout.strip()


def main():
    name, rows = history()
    print(f"On {name}. The goal: under {GOAL_SECONDS} s, and no more for each game at ten times the size.\n")
    print("| Size | Seconds | CPU seconds | CPU ms a game | Peak MB | Result |")
    print("|---|--:|--:|--:|--:|---|")
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            write(path := Path(folder, "games.csv"), rows, times)
            run(folder, "migrate")
            wall, cpu, result = run(folder, "import_games", path, "--event", "history", "--rules", "club")
        each = 1000 * cpu / (times * len(rows) / 10)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
        print(f"| {times}× | {wall:.1f} | {cpu:.1f} | {each:.2f} | {peak} | {result} |", flush=True)
