"""Running a tournament's day: judges' links, the board, the cut, and what comes next."""
