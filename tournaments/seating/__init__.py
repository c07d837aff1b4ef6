"""A stage's stored seating: drawing, pasting, changing and showing it."""
