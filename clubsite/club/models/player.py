from collections.abc import Iterable
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.club.models.named import Named, free_slug
from clubsite.club.rules.names import NAME_LENGTH, name_key
from clubsite.club.writing import writing


class Player(Named):
    """A nickname, shared by both games. It needs no account."""

    name = models.CharField(_("nickname"), max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=64, unique=True, editable=False)

    # History must not keep the name of one who asks to be forgotten.
    unrecorded = frozenset({"name", "key", "slug"})

    class Meta(Named.Meta):
        verbose_name = _("player")
        verbose_name_plural = _("players")
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["key"], name="one_player_per_name")]

    def get_absolute_url(self) -> str:
        return reverse("portal:player", args=[self.slug])

    def stored_version(self) -> str:
        # The name is all there is to edit, and history leaves it out.
        return Player.objects.filter(pk=self.pk).values_list("name", flat=True).first() or ""

    @classmethod
    def complete(cls, rows: list[Self]) -> None:
        super().complete(rows)
        # A slug is given once, so that links outlive a new nickname.
        if new := [row for row in rows if not row.slug]:
            taken = set(cls.objects.values_list("slug", flat=True))
            for row in new:
                row.slug = free_slug(row.name, "player", taken)

    @classmethod
    def named(cls, name: str) -> "Player | None":
        return cls.objects.filter(key=name_key(name)).first()

    @classmethod
    def for_names(cls, names: Iterable[str]) -> dict[str, "Player"]:
        """The player behind each name as it was given; newcomers are added under their first spelling."""
        keys = {name: name_key(name) for name in names}
        with writing():
            candidates = cls.objects.filter(key__in=keys.values()) if len(keys) < 900 else cls.objects.all()
            players = {player.key: player for player in candidates}
            newcomers: dict[str, Player] = {}
            for name, key in keys.items():
                if key not in players:
                    newcomers.setdefault(key, cls(name=name))
            cls.objects.bulk_create(newcomers.values())
        players |= newcomers
        return {name: players[key] for name, key in keys.items()}
