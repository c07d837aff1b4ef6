"""A JSON file of one game or a list of them, each recognised by its content."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from clubsite.club.models.club import DAY_STARTS
from clubsite.club.rules.messages import Message, Refusal
from tournaments.files.logs import mafiaratings, polemica
from tournaments.files.logs.recorded import Recorded
from tournaments.files.logs.replay import replayed
from tournaments.files.logs.values import Value
from tournaments.files.records import GameRecord, Reading, at


def read_logs(content: object, source: str, zone: ZoneInfo) -> Reading:
    games = content if isinstance(content, list) else [content]
    if not games:
        raise Refusal(at(source, Message("The list has no games.")))
    reading = Reading()
    for number, game in enumerate(games, 1):
        place = f"{source} #{number}" if games is content else source
        try:
            log = _read(game)
            reading.games.append(replace(_dated(_checked(log), log, zone), source=place))
        except Refusal as refusal:
            reading.unreadable.append([at(place, message) for message in refusal.messages])
        else:
            reading.warnings += [at(place, warning) for warning in log.warnings]
    return reading


def _read(game: object) -> Recorded:
    if isinstance(game, dict):
        players = game.get("players")
        keys = (
            {key for each in players if isinstance(each, dict) for key in each}
            if isinstance(players, list)
            else set()
        )
        if isinstance(game.get("data"), dict) or "position" in keys:
            return polemica.read_game(Value(game))
        if "name" in keys or (keys and "winner" in game):
            return mafiaratings.read_game(Value(game))
    raise Refusal(Message("This is neither a mafiaratings game nor a Polemica one."))


def _checked(log: Recorded) -> GameRecord:
    if not log.has_moves:
        return log.game
    # Even an unrated game cannot be replayed without a whole deck.
    if problems := replace(log.game, rated=True).protocol().problems():
        raise Refusal(*(problem.message for problem in problems))
    return replayed(log)


def _dated(game: GameRecord, log: Recorded, zone: ZoneInfo) -> GameRecord:
    if not log.started:
        return game
    local = log.started.astimezone(zone) if log.started.tzinfo else log.started.replace(tzinfo=zone)
    return replace(game, started=local, date=(local - DAY_STARTS).date())
