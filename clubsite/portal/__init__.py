"""What joins the two games: the home page, players and the site-wide commands."""
