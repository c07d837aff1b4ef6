"""A hall of phones that poll the standings while judges save."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path
from random import Random
from statistics import quantiles

from tests.benchmarks.big_club import CUP, JUDGES
from tests.benchmarks.clients import Judge, Phone, WrongAnswer

PHONES, POLL_EVERY, SAVE_EVERY, SECONDS = 500, 5, 10, 20
FIRST_ROUND = 100


def crowd(site, cup):
    phones, judges = [Phone(site) for _ in range(PHONES)], [Judge(site, number) for number in range(JUDGES)]
    for phone in phones:
        phone.watch(f"/tournaments/{CUP}/")
    random, start, errors = Random(1), time.perf_counter() + 1, []

    def repeat(client, work, every, offset):
        """Timed from when each request was due, so that a slow answer cannot thin out the load."""
        taken = []
        for turn in range(SECONDS // every):
            due = start + offset * every + turn * every
            time.sleep(max(0, due - time.perf_counter()))
            try:
                work(turn)
            except (OSError, HTTPException, WrongAnswer) as error:
                errors.append(error)
                client.connection.close()
            taken.append(1000 * (time.perf_counter() - due))
        return taken

    def watch(phone, offset):
        return repeat(phone, lambda _: phone.poll(), POLL_EVERY, offset)

    def enter(judge, table, offset):
        return repeat(judge, lambda turn: judge.save(cup, FIRST_ROUND + turn, table), SAVE_EVERY, offset)

    with ThreadPoolExecutor(PHONES + JUDGES) as pool:
        watching = [pool.submit(watch, phone, random.random()) for phone in phones]
        saving = [pool.submit(enter, judge, table, random.random()) for table, judge in enumerate(judges, 1)]
    for client in phones + judges:
        client.connection.close()
    polls, saves = ([ms for job in jobs for ms in job.result()] for jobs in (watching, saving))
    return (
        f"{PHONES} phones and {JUDGES} judges for {SECONDS} s: {len(errors)} errors {errors[:3] or ''}\n"
        f"  polls: {_spread(polls)}\n  saves: {_spread(saves)}\n  the server's peak memory: {_peak(site)}"
    )


def _spread(times):
    cuts = quantiles(times, n=100, method="inclusive")
    return f"{len(times)}, median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, slowest {max(times):.0f} ms"


def _peak(site):
    if not (status := Path(f"/proc/{site.process.pid}/status")).exists():
        return "measured only on Linux"
    kilobytes = re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]
    return f"{int(kilobytes) // 1024} MB"
