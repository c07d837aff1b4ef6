from django.urls import path

from tournaments.organise import events

urlpatterns = [
    path("events/new/", events.new, name="event_new"),
    path("tournaments/<str:slug>/manage/", events.manage, name="manage"),
]
