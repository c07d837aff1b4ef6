"""What both games stand on: players, seasons, accounts, history and the write path."""
