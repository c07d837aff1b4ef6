"""The rules of live play, as a rules file holds them."""

from typing import Any

from clubsite.club.rules.messages import Message, Refusal
from tournaments.files.records import at
from tournaments.models import Event

_FLAGS = ("lift_three_of_nine", "third_foul_always_short")


def take_switches(settings: dict[str, Any]) -> dict[str, Any]:
    """Move them out of a rules file's settings. Their names are those of the event's fields."""
    switches = {name: settings.pop(name) for name in ("first_vote", *_FLAGS) if name in settings}
    for name, value in switches.items():
        if name in _FLAGS:
            if not isinstance(value, bool):
                raise Refusal(at(name, Message("true or false is expected here.")))
        elif value not in Event.FirstVote.values:
            known = ", ".join(Event.FirstVote.values)
            raise Refusal(
                at(name, Message("“%(text)s” is none of: %(known)s.", text=str(value)[:40], known=known))
            )
    return switches
