"""Plain Python shared by the rules of both games."""
