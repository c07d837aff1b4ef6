from django.urls import path

from clubsite.portal import views

app_name = "portal"
urlpatterns = [
    path("", views.home, name="home"),
    path("players/", views.players, name="players"),
    path("players/<slug:slug>/", views.player, name="player"),
]
