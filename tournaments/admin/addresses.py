from django.contrib import admin

from clubsite.club.admin_base import ReadOnlyAdmin
from tournaments.models import FormerAddress


@admin.register(FormerAddress)
class FormerAddressAdmin(ReadOnlyAdmin[FormerAddress]):
    list_display = ["slug", "event"]
    list_filter = ["event"]
    search_fields = ["slug", "event__key"]
