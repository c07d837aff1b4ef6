from django.urls import path

from tournaments.live import console, watching

urlpatterns = [
    path("games/<int:pk>/console/", console.console, name="console"),
    path("games/<int:pk>/moves/", console.moves, name="moves"),
    path("games/<int:pk>/take-over/", console.take_over, name="take_over"),
    path("games/<int:pk>/watch/", watching.watch, name="watch"),
]
