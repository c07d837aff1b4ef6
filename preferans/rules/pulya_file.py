"""The pulya file: a convention, the players and their sheet, as JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.rules.names import name_key, tidy_name
from preferans.rules import values
from preferans.rules.conventions import Convention, read_convention
from preferans.rules.sheet import BySeat, Sheet, check_player_count


@dataclass(frozen=True)
class PulyaFile:
    convention: Convention
    players: tuple[str, ...]
    target: int | None
    sheet: Sheet


def read_pulya(document: object, name: str = "pulya") -> PulyaFile:
    """Check parsed JSON. `name` is what refusals call the whole document."""
    given = values.read_object(
        document, name, ("convention", "players", "target", "options", "sheet", "deals")
    )
    for key in ("convention", "players"):
        if key not in given:
            raise values.refusal_at(name, Message("The key “%(key)s” is missing.", key=key))
    convention = read_convention(given["convention"], given.get("options"))
    players = _read_players(given["players"])
    target = values.read_whole(given["target"], "target", 1) if "target" in given else None
    sheet = _read_sheet(given.get("sheet", {}), len(players))
    if values.read_list(given.get("deals", []), "deals"):
        problem = Message("Deals cannot be scored yet. Give the game's totals in “sheet” instead.")
        raise values.refusal_at("deals", problem)
    return PulyaFile(convention, players, target, sheet)


def _read_players(value: object) -> tuple[str, ...]:
    listed = values.read_list(value, "players")
    try:
        check_player_count(len(listed))
    except Refusal as refusal:
        raise values.refusal_at("players", refusal) from None
    names: dict[str, str] = {}
    for seat, name in enumerate(listed):
        place = f"players[{seat}]"
        if not isinstance(name, str) or not name_key(name):
            raise values.refusal_at(place, Message("A name in quotes is needed."))
        if name_key(name) in names:
            raise values.refusal_at(place, Message("“%(name)s” is at the table twice.", name=tidy_name(name)))
        names[name_key(name)] = tidy_name(name)
    return tuple(names.values())


def _read_sheet(value: object, count: int) -> Sheet:
    given = values.read_object(value, "sheet", ("pool", "mountain", "whists", "allpass_run"))
    zeros = [0] * count
    pool = _read_figures(given.get("pool", zeros), "sheet.pool", count, values.read_amount)
    mountain = _read_figures(given.get("mountain", zeros), "sheet.mountain", count, values.read_number)
    rows = _by_seat(given.get("whists", [zeros] * count), "sheet.whists", count)
    whists = tuple(_read_whists(row, seat, count) for seat, row in enumerate(rows))
    return Sheet(
        pool, mountain, whists, values.read_whole(given.get("allpass_run", 0), "sheet.allpass_run", 0)
    )


def _read_whists(value: object, writer: int, count: int) -> BySeat:
    place = f"sheet.whists[{writer}]"
    row = list(_by_seat(value, place, count))
    if row[writer] is None:
        row[writer] = 0
    whists = _read_figures(row, place, count, values.read_amount)
    if whists[writer]:
        raise values.refusal_at(f"{place}[{writer}]", Message("Players cannot write whists on themselves."))
    return whists


def _read_figures(value: object, place: str, count: int, read: Callable[[object, str], Fraction]) -> BySeat:
    return tuple(read(item, f"{place}[{seat}]") for seat, item in enumerate(_by_seat(value, place, count)))


def _by_seat(value: object, place: str, count: int) -> Sequence[object]:
    items = values.read_list(value, place)
    if len(items) != count:
        problem = Message(
            "One item for each player is needed: %(count)s, not %(found)s.", count=count, found=len(items)
        )
        raise values.refusal_at(place, problem)
    return items
