from django.urls import include, path

app_name = "tournaments"
urlpatterns = [
    path("", include("tournaments.views.urls")),
    path("", include("tournaments.entry.urls")),
    path("", include("tournaments.organise.urls")),
    path("", include("tournaments.floor.urls")),
    path("", include("tournaments.seating.urls")),
    path("", include("tournaments.hall.urls")),
    path("", include("tournaments.live.urls")),
    path("", include("tournaments.importing.urls")),
    path("", include("tournaments.downloads.urls")),
]
