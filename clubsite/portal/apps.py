from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate
from django.utils.translation import gettext_lazy as _


class PortalConfig(AppConfig):
    name = "clubsite.portal"
    verbose_name = _("Site")

    def ready(self) -> None:
        from clubsite.portal.backups.copies import before_migration

        # Sent once for each app that has models, which this one has not.
        pre_migrate.connect(before_migration, sender=apps.get_app_config("club"))
