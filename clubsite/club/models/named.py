from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from clubsite.club.models.fact import Fact
from clubsite.club.rules.names import NAME_LENGTH, name_key, name_slug, tidy_name

KEY_LENGTH = 255


def free_slug(name: str, fallback: str, taken: set[str]) -> str:
    """A slug for the name that is not yet in `taken`, to which it is added."""
    base = slug = name_slug(name) or fallback
    number = 1
    while slug in taken:
        number += 1
        slug = f"{base}-{number}"
    taken.add(slug)
    return slug


class Named(Fact):
    """A row known by a name, whatever its case, spacing or spelling of ё."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    key = models.CharField(max_length=KEY_LENGTH, editable=False)

    unrecorded = frozenset({"key"})
    completed_from = frozenset({"name"})
    completed = frozenset({"key"})

    class Meta(Fact.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def complete(cls, rows: list[Self]) -> None:
        for row in rows:
            row.name = tidy_name(row.name)
            row.key = name_key(row.name)

    def rivals(self) -> models.QuerySet[Self]:
        """The rows among which the name must be unique."""
        return type(self)._base_manager.all()

    def clean(self) -> None:
        if not self.name:
            return
        key = name_key(self.name)
        if not key:
            raise ValidationError({"name": _("The name has no visible characters.")})
        if len(key) > KEY_LENGTH:
            raise ValidationError({"name": _("The name is too long.")})
        if namesake := self.rivals().filter(key=key).exclude(pk=self.pk).first():
            raise ValidationError({"name": _("“%(name)s” already exists.") % {"name": namesake.name}})
