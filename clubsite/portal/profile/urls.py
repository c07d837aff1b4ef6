from django.urls import path

from clubsite.portal.profile import lists, overview, versus

urlpatterns = [
    path("players/<slug:slug>/", overview.overview, name="player"),
    path("players/<slug:slug>/games/", lists.games, name="player_games"),
    path("players/<slug:slug>/company/", lists.company, name="player_company"),
    path("players/<slug:slug>/events/", lists.events, name="player_events"),
    path("players/<slug:slug>/vs/", versus.choose, name="compare"),
    path("players/<slug:slug>/vs/<slug:player>/", versus.versus, name="versus"),
]
