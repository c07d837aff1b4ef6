from django.urls import path

from tournaments.hall import ceremony, paper, projector, seat

urlpatterns = [
    path("tournaments/<str:slug>/seat/", seat.names, name="find_seat"),
    path("tournaments/<str:slug>/seat/<slug:player>/", seat.my_seat, name="my_seat"),
    path("tournaments/<str:slug>/screen/", projector.screen, name="screen"),
    path("tournaments/<str:slug>/ceremony/", ceremony.remote, name="ceremony"),
    path("tournaments/<str:slug>/ceremony/step/", ceremony.step, name="ceremony_step"),
    path("tournaments/<str:slug>/print/", paper.menu, name="print_menu"),
    path("tournaments/<str:slug>/print/<slug:kind>/", paper.sheets, name="print"),
]
