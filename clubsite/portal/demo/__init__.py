"""A believable club to look around in. The same seed always gives the same results."""

from clubsite.portal.demo.accounts import logins
from clubsite.portal.demo.club import populate

__all__ = ["logins", "populate"]
