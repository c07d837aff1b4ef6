from django.urls import include, path

from tournaments.seating import organising, public

_organising = [
    path("", organising.draw, name="seating_draw"),
    path("paste/", organising.paste, name="seating_paste"),
    path("swap/", organising.swap, name="seating_swap"),
    path("judges/", organising.judges, name="seating_judges"),
    path("wishes/", organising.wishes, name="seating_wishes"),
    path("wishes/<int:row>/delete/", organising.delete_wish, name="seating_wish_delete"),
    path("drop-out/", organising.drop_out, name="seating_drop_out"),
    path("drop-out/<int:row>/delete/", organising.come_back, name="seating_come_back"),
]

urlpatterns = [
    path("tournaments/<str:slug>/seating/", public.seating, name="seating"),
    path("tournaments/<str:slug>/seating/<int:pk>/", public.seating, name="seating"),
    path("tournaments/<str:slug>/manage/stages/<int:pk>/seating/", include(_organising)),
]
