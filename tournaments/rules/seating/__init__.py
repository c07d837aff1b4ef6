"""A fair seating: who rests, who meets whom, at which table, and in which seat."""
