from django.contrib.auth.views import LogoutView
from django.urls import path

from clubsite.club.views import entrance, hub

app_name = "club"
urlpatterns = [
    path("healthz", entrance.health, name="health"),
    path("setup/<slug:token>/", entrance.set_up, name="setup"),
    path("login/", entrance.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("club/", hub.hub, name="hub"),
    path("club/password/", hub.ChangePassword.as_view(), name="password"),
    path("club/settings/", hub.club_settings, name="settings"),
]
