from django.urls import path

from tournaments.downloads import views

urlpatterns = [
    path("tournaments/<str:slug>/downloads/", views.downloads, name="downloads"),
    path("tournaments/<str:slug>/downloads/workbook/", views.workbook, name="workbook"),
    path("tournaments/<str:slug>/downloads/games/", views.games_file, name="games_file"),
    path("tournaments/<str:slug>/downloads/rules/", views.rules_file, name="rules_file"),
    path("games-template/", views.import_template, name="import_template"),
]
