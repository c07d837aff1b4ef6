"""Seatings, and what they must respect."""

from django.contrib import admin
from django.http import HttpRequest

from tournaments.admin.base import PartAdmin
from tournaments.models import Placement, TableJudge, Wish, Withdrawal


@admin.register(Placement)
class PlacementAdmin(PartAdmin[Placement]):
    """Seats come in whole tables, so only the seating's own pages change them."""

    list_display = ["player", "round", "table", "seat", "stage", "stage__event"]
    list_filter = [("stage__event", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["player", "stage__event"]
    search_fields = ["player__key", "stage__event__key"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Placement | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Placement | None = None) -> bool:
        # Deleting a stage or an event asks this too, and takes the whole seating.
        page = request.resolver_match.url_name if request.resolver_match else None
        return "placement" not in (page or "") and super().has_delete_permission(request, obj)


@admin.register(TableJudge)
class TableJudgeAdmin(PartAdmin[TableJudge]):
    list_display = ["judge", "table", "event"]
    list_filter = [("event", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["judge", "event"]
    search_fields = ["judge__key", "event__key"]
    autocomplete_fields = ["event", "judge"]


@admin.register(Wish)
class WishAdmin(PartAdmin[Wish]):
    list_display = ["player", "other", "event"]
    list_filter = [("event", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["player", "other", "event"]
    search_fields = ["player__key", "other__key", "event__key"]
    autocomplete_fields = ["event", "player", "other"]


@admin.register(Withdrawal)
class WithdrawalAdmin(PartAdmin[Withdrawal]):
    list_display = ["player", "from_round", "stage", "stage__event"]
    list_filter = [("stage__event", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["player", "stage__event"]
    search_fields = ["player__key", "stage__event__key"]
    autocomplete_fields = ["player"]
