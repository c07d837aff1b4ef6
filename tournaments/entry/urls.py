from django.urls import path

from tournaments.entry.views import evening, game, protocol

urlpatterns = [
    path("events/tonight/", evening.evening_start, name="evening_start"),
    path("tournaments/<str:slug>/here/", evening.evening_page, name="evening"),
    path("tournaments/<str:slug>/protocol/", protocol.game_new, name="game_new"),
    path("games/<int:pk>/", game.game_page, name="game"),
    path("games/<int:pk>/edit/", protocol.game_edit, name="game_edit"),
    path("games/<int:pk>/annul/", game.game_annul, name="game_annul"),
    path("games/<int:pk>/ruling/", game.game_ruling, name="game_ruling"),
    path("games/<int:pk>/restore/", game.game_restore, name="game_restore"),
    path("games/<int:pk>/discard/", game.draft_discard, name="draft_discard"),
]
