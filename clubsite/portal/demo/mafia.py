"""Inventing possible protocols."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from random import Random

from clubsite.club.models import Player
from tournaments.models import Game, Seat, Stage
from tournaments.rules.protocol import BEST_MOVE_SEATS, DECK, REMOVAL_FOULS, SEATS, Role, Winner

BONUS_REASONS = {
    Role.CIVILIAN: ["Собрал красный стол", "Верное решение в угадайке", "Нашёл всю тройку", "Прикрыл шерифа"],
    Role.SHERIFF: ["Две чёрные проверки", "Вовремя вскрылся", "Убедил стол в своей версии"],
    Role.MAFIA: ["Красный для стола до конца игры", "Выиграл угадайку", "Вывел шерифа на голосовании"],
    Role.DON: ["Нашёл шерифа в первую ночь", "Переиграл шерифа во вскрытии", "Вытащил игру в одиночку"],
}
RED_FAULTS = ["Слом попила в красного", "Голос против проверенного красного"]
BLACK_FAULTS = ["Промах на отстреле", "Выдал напарника"]


class Dealer:
    """Collects games, to store them all at once."""

    def __init__(self, random: Random, players: Sequence[Player]) -> None:
        self.random = random
        self.skill = {player.pk: random.gauss(0, 0.12) for player in players}
        self.games: list[Game] = []
        self.seats: list[Seat] = []

    def play(
        self, stage: Stage, day: date, number: int, table: int, ten: Sequence[Player | None], judge: Player
    ) -> Game:
        """A finished game among these ten, in seat order. None is a guest."""
        game = Game(stage=stage, date=day, round=number, table=table, judge=judge)
        roles = self.random.sample(list(DECK), len(SEATS), counts=list(DECK.values()))
        seats = [
            Seat(game=game, number=seat, player=player, guest=player is None, role=role.value)
            for seat, player, role in zip(SEATS, ten, roles, strict=True)
        ]
        red = [seat for seat in seats if Role(seat.role).is_red]
        black = [seat for seat in seats if not Role(seat.role).is_red]
        red_won = self.random.random() < 0.5 + self._strength(red) - self._strength(black)
        game.winner = (Winner.RED if red_won else Winner.BLACK).value
        self._first_night(game, red, black)
        self._judge(*((red, black) if red_won else (black, red)))
        self.games.append(game)
        self.seats += seats
        return game

    def store(self) -> None:
        Game.objects.bulk_create(self.games)
        Seat.objects.bulk_create(self.seats)
        self.games, self.seats = [], []

    def _strength(self, seats: list[Seat]) -> float:
        return sum(self.skill[seat.player.pk] for seat in seats if seat.player) / len(seats)

    def _first_night(self, game: Game, red: list[Seat], black: list[Seat]) -> None:
        if self.random.random() < 0.08:
            return
        killed, *others = self.random.sample(red, len(red))
        (hits,) = self.random.choices(range(BEST_MOVE_SEATS + 1), weights=[20, 45, 28, 7])
        named = self.random.sample(black, hits) + others[: BEST_MOVE_SEATS - hits]
        game.first_killed = killed.number
        game.best_move = " ".join(map(str, sorted(seat.number for seat in named)))

    def _judge(self, winners: list[Seat], losers: list[Seat]) -> None:
        random = self.random
        for seat in winners + losers:
            (seat.fouls,) = random.choices(range(REMOVAL_FOULS + 1), weights=[40, 30, 19, 10, 1])
            seat.removed = seat.fouls == REMOVAL_FOULS
        praised, blamed = random.sample(losers, 2)
        for seat in [*random.sample(winners, 2), *([praised] if random.random() < 0.4 else [])]:
            if not seat.removed:
                seat.bonus = Decimal(
                    "0.2" if seat is praised else random.choice(["0.3", "0.3", "0.4", "0.5"])
                )
                seat.bonus_reason = "Боролся до конца" if seat is praised else self._praise(seat)
        if random.random() < 0.15:
            blamed.penalty = Decimal("0.3")
            blamed.penalty_reason = random.choice(RED_FAULTS if Role(blamed.role).is_red else BLACK_FAULTS)
        elif random.random() < 0.03:
            blamed.forfeit = True

    def _praise(self, seat: Seat) -> str:
        return self.random.choice(BONUS_REASONS[Role(seat.role)])
