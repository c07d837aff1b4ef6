from django.contrib import admin

from clubsite.club.admin_base import SiteAdmin
from tournaments.models import Ceremony


@admin.register(Ceremony)
class CeremonyAdmin(SiteAdmin[Ceremony]):
    list_display = ["event", "places", "with_nominations", "step"]
    list_filter = ["event__starts_on"]
    list_select_related = ["event"]
    search_fields = ["event__key"]
