"""The course of a live game. `static/js/console/course.js` is its twin: change both together."""
