from django.contrib import admin

from clubsite.club.admin_base import ReadOnlyAdmin
from tournaments.models import Import, Upload, UploadedSheet


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin[Import]):
    list_display = ["sources", "event", "at", "games", "undone_at"]
    list_select_related = ["event"]
    search_fields = ["event__key"]


@admin.register(Upload)
class UploadAdmin(ReadOnlyAdmin[Upload]):
    list_display = ["at", "by"]
    list_select_related = ["by__player"]
    search_fields = ["by__username"]


@admin.register(UploadedSheet)
class UploadedSheetAdmin(ReadOnlyAdmin[UploadedSheet]):
    list_display = ["name"]
    search_fields = ["name"]
