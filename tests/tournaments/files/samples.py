"""Games files, written from rows."""

import csv
import io

from tests.tournaments.factories import ROLES, TEN


def game(number=1, names=TEN, seats=None, **cells):
    """A game's rows. `cells` go on every row, and `seats` maps a seat's number to its own."""
    return [
        {"round": number, "seat": seat, "player": name, "role": role, "winner": "red"}
        | cells
        | (seats or {}).get(seat, {})
        for seat, (name, role) in enumerate(zip(names, ROLES, strict=False), 1)
    ]


def as_csv(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def saved(folder, rows, name="games.csv"):
    path = folder / name
    path.write_bytes(as_csv(rows).encode())
    return path
