"""The pulya file: a convention, the players, their sheet and their deals, as JSON."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from clubsite.club.rules.messages import Message, Refusal
from clubsite.club.rules.names import name_key, tidy_name
from preferans.rules import values
from preferans.rules.conventions import Convention, options_as_json, read_convention
from preferans.rules.deals import Deal, deal_as_json, read_deal
from preferans.rules.sheet import BySeat, Sheet, check_player_count


@dataclass(frozen=True)
class PulyaFile:
    convention: Convention
    players: tuple[str, ...]
    target: int | None
    #: Where the game stands before the deals.
    sheet: Sheet
    deals: tuple[Deal, ...] = ()


def read_pulya(document: object, name: str = "pulya") -> PulyaFile:
    """Check parsed JSON. `name` is what refusals call the whole document."""
    given = values.read_object(
        document, name, ("convention", "players", "target", "options", "sheet", "deals")
    )
    values.require(given, name, "convention", "players")
    convention = read_convention(given["convention"], given.get("options"))
    players = _read_players(given["players"])
    target = values.read_whole(given["target"], "target", 1) if "target" in given else None
    sheet = _read_sheet(given.get("sheet", {}), len(players))
    deals = tuple(
        read_deal(deal, f"deals[{index}]", len(players))
        for index, deal in enumerate(values.read_list(given.get("deals", []), "deals"))
    )
    return PulyaFile(convention, players, target, sheet, deals)


def write_pulya(pulya: PulyaFile) -> dict[str, object]:
    """The document that `read_pulya` reads back, ready for `json.dumps`."""
    document: dict[str, object] = {"convention": pulya.convention.name, "players": list(pulya.players)}
    if pulya.target is not None:
        document["target"] = pulya.target
    if options := options_as_json(pulya.convention):
        document["options"] = options
    if pulya.sheet != Sheet.blank(len(pulya.players)):
        document["sheet"] = {key: values.as_json(part) for key, part in vars(pulya.sheet).items()}
    return document | {"deals": [deal_as_json(deal) for deal in pulya.deals]}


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
    rows = values.read_by_seat(given.get("whists", [zeros] * count), "sheet.whists", count)
    whists = tuple(_read_whists(row, seat, count) for seat, row in enumerate(rows))
    return Sheet(
        pool, mountain, whists, values.read_whole(given.get("allpass_run", 0), "sheet.allpass_run", 0)
    )


def _read_whists(value: object, writer: int, count: int) -> BySeat:
    place = f"sheet.whists[{writer}]"
    row = list(values.read_by_seat(value, place, count))
    if row[writer] is None:
        row[writer] = 0
    whists = _read_figures(row, place, count, values.read_amount)
    if whists[writer]:
        raise values.refusal_at(f"{place}[{writer}]", Message("Players cannot write whists on themselves."))
    return whists


def _read_figures(value: object, place: str, count: int, read: Callable[[object, str], Fraction]) -> BySeat:
    return tuple(
        read(item, f"{place}[{seat}]") for seat, item in enumerate(values.read_by_seat(value, place, count))
    )
