from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Mafia")

    def ready(self) -> None:
        from clubsite.club.writing import LEDGERS
        from tournaments.recount.ledger import MafiaLedger

        LEDGERS.append(MafiaLedger)
