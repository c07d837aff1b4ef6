from django.urls import include, path

from clubsite.portal import care, home, views
from clubsite.portal.backups.views import backups

app_name = "portal"
urlpatterns = [
    path("", home.home, name="home"),
    path("find/", home.find, name="find"),
    path("club/players/<int:pk>/merge/", care.merge, name="merge"),
    path("club/backups/", backups, name="backups"),
    path("players/", views.players, name="players"),
    path("", include("clubsite.portal.profile.urls")),
]
