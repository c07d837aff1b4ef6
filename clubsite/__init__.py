"""A club site for sport mafia and preferans."""
