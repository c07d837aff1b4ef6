"""Other programs' move-by-move logs: a reader for each, and one replay through the rules of play."""
