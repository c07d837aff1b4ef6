from django.urls import path

from tournaments.views import breakdown, changes, chat_text, club, events, grid, rating, standings

urlpatterns = [
    path("tournaments/", events.index, name="index"),
    path("tournaments/<str:slug>/", standings.players, name="standings"),
    path("tournaments/<str:slug>/teams/", standings.teams, name="teams"),
    path("tournaments/<str:slug>/rounds/", grid.grid, name="grid"),
    path("tournaments/<str:slug>/games/", events.games, name="games"),
    path("tournaments/<str:slug>/nominations/", standings.nominations, name="nominations"),
    path("tournaments/<str:slug>/text/", chat_text.chat_text, name="chat_text"),
    path("tournaments/<str:slug>/rules/", events.rules, name="rules"),
    path("tournaments/<str:slug>/changes/", changes.changes, name="changes"),
    # Positional arguments reverse to the later of the two; a team's needs `team=`.
    path("tournaments/<str:slug>/teams/<int:team>/", breakdown.of_team, name="breakdown"),
    path("tournaments/<str:slug>/players/<slug:player>/", breakdown.of_player, name="breakdown"),
    path("seasons/", club.archive, name="archive"),
    path("statistics/", club.statistics, name="statistics"),
    path("rating/", rating.table, name="rating"),
    path("rating/<slug:player>/", rating.breakdown, name="rating_breakdown"),
]
