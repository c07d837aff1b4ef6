from django.urls import include, path

from tournaments.importing import imports, uploads

_upload = [
    path("", uploads.preview, name="upload"),
    path("event/", uploads.event, name="upload_event"),
    path("columns/", uploads.columns, name="upload_columns"),
    path("seasons/", uploads.seasons, name="upload_seasons"),
    path("players/", uploads.players, name="upload_players"),
    path("discard/", uploads.discard, name="upload_discard"),
    path("run/", uploads.run, name="upload_run"),
]
urlpatterns = [
    path("club/imports/", imports.index, name="imports"),
    path("club/imports/<int:pk>/", imports.detail, name="import"),
    path("club/uploads/<slug:token>/", include(_upload)),
]
