"""A sheet of blocks as games, with everything that was assumed on the way."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from zoneinfo import ZoneInfo

from clubsite.club.rules.messages import Message
from clubsite.club.spreadsheets.grid import Grid, cell_text, column_name
from tournaments.files.blocks.columns import Column, names_offset, understand
from tournaments.files.blocks.finding import Block, find_blocks, stray_roles
from tournaments.files.blocks.game import BlockGame
from tournaments.files.blocks.labels import find_labels
from tournaments.files.blocks.sheet import Sheet
from tournaments.files.records import UNNUMBERED, GameRecord, Layout, LayoutColumn, Reading, at

_SAMPLES = 3


def read_blocks(grid: Grid, zone: ZoneInfo, corrections: Mapping[int, str] | None = None) -> Reading | None:
    """None if the sheet has no blocks. `corrections` are this sheet's: a meaning for a column's index."""
    sheet, corrections = Sheet(grid, zone), corrections or {}
    blocks = find_blocks(sheet)
    if not blocks:
        return None
    alike = defaultdict(list)
    for block in blocks:
        alike[block.role_offset, block.headings].append(block)
    groups = [(group, names_offset(sheet, group)) for group in alike.values()]
    own = {
        block: {block.column + offset for offset in (0, block.role_offset, names) if offset is not None}
        for group, names in groups
        for block in group
    }
    labels = find_labels(sheet, blocks, own)

    reading = Reading()
    shown: dict[int, LayoutColumn] = {}
    understood: dict[int, str] = {}
    notes: dict[str, Message] = {}
    columns_of: dict[Block, dict[int, Column]] = {}
    for group, names in groups:
        columns = understand(sheet, group, labels, names)
        columns_of.update(dict.fromkeys(group, columns))
        # Blocks side by side are shown, and corrected, by the columns of the first.
        for offset, column in columns.items():
            index = group[0].column + offset
            usual = understood.setdefault(index, column.meaning)
            if index in corrections and (corrections[index] != usual or column.meaning == usual):
                column.meaning = corrections[index]
            elif doubt := _doubt(column, index):
                notes[str(doubt)] = at(grid.place, doubt)
            samples = tuple(dict.fromkeys(cell_text(cell)[:40] for cell in column.values))[:_SAMPLES]
            shown.setdefault(index, LayoutColumn(index, column.heading, samples, column.meaning))
    reading.layouts.append(Layout(grid.sheet_name or grid.source, "blocks", sorted(shown.values())))
    reading.warnings += notes.values()
    if labels.assumed:
        message = Message(
            "The numbers after “%(label)s” were taken for the best move, here and in blocks like this one.",
            label=sheet.text(*labels.assumed[0])[:40],
        )
        reading.warnings.append(sheet.locate(labels.assumed[0], message))

    games = [BlockGame(sheet, block, columns_of[block], labels.entries[block]) for block in blocks]
    played = [game for game in games if not game.is_blank]
    reading.blank_blocks = len(games) - len(played)
    reading.warnings += _carry_dates(sheet, played)
    for game in played:
        record = game.record()
        if game.problems:
            reading.unreadable.append(game.problems)
        else:
            reading.games.append(record)
            reading.warnings += game.warnings
    reading.warnings += (at(grid.place, message) for message in _absences(reading.games))
    broken = Message("There are roles here, but their rows are not numbered from 1 to 10.")
    reading.unreadable += [[sheet.locate(spot, broken)] for spot in stray_roles(sheet, blocks)]
    reading.games = _numbered_or_not(reading.games)
    return reading


def _doubt(column: Column, index: int) -> Message | None:
    name = column_name(index)
    if column.assumed:
        meanings = {
            "fouls": Message("counts of fouls"),
            "bonus": Message("bonuses"),
            "penalty": Message("penalties"),
        }
        return Message(
            "Column %(column)s has no heading. By its values, it was taken for %(meaning)s.",
            column=name,
            meaning=meanings[column.meaning],
        )
    if column.meaning or not column.cells:
        return None
    return Message(
        "Column %(column)s (%(sample)s) was left out. Totals and points for the best move are worked out "
        "by the rules; if it holds something else, give it a heading or choose its meaning.",
        column=name,
        sample=(column.heading or cell_text(column.values[0]))[:40],
    )


def _carry_dates(sheet: Sheet, games: list[BlockGame]) -> list[Message]:
    """An evening's date may be written once, over its first game. A label left empty stays so."""
    date, carried = None, []
    for game in games:
        if "date" in game.facts or any(entry.meaning == "date" for entry in game.entries):
            date = game.facts.get("date")
        elif date:
            game.facts["date"] = date
            carried.append(game.block)
    message = Message(
        "Blocks with no date, such as this one, took that of the block before (%(count)s in all).",
        count=len(carried),
    )
    return [sheet.locate((block.top, block.column), message) for block in carried[:1]]


def _absences(games: list[GameRecord]) -> Iterator[Message]:
    """What no game has may stand under a label that is not known."""
    if games and not any(game.date for game in games):
        yield Message("No dates were found. If the sheet has them, label them “Date”.")
    if games and not any(game.first_killed for game in games):
        yield Message("Nobody was found to be killed first. If the sheet says who, label it “First killed”.")


def _numbered_or_not(games: list[GameRecord]) -> list[GameRecord]:
    """The sheet's own numbers hold only if they tell its games apart. Otherwise the import gives them."""
    keys = [game.key for game in games if game.round != UNNUMBERED]
    trusted = len(set(keys)) == len(keys)
    return [game if trusted else replace(game, round=UNNUMBERED) for game in games]
