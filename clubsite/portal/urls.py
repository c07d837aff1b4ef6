from django.urls import include, path

from clubsite.portal import views

app_name = "portal"
urlpatterns = [
    path("", views.home, name="home"),
    path("players/", views.players, name="players"),
    path("", include("clubsite.portal.profile.urls")),
]
