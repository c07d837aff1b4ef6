from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.translation import gettext_lazy as _

from clubsite.club.planner import expect_tables_in_memory


class ClubConfig(AppConfig):
    name = "clubsite.club"
    verbose_name = _("Club")

    def ready(self) -> None:
        connection_created.connect(expect_tables_in_memory)
