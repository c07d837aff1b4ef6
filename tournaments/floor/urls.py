from django.urls import path

from tournaments.floor import board, cut_pages, links, next_step

urlpatterns = [
    path("events/<int:pk>/judging/", links.judging, name="judging"),
    path("tournaments/<str:slug>/board/", board.board, name="board"),
    path("tournaments/<str:slug>/next/", next_step.card, name="next_step"),
    path("tournaments/<str:slug>/here/link/", links.evening_link, name="evening_link"),
    path("tournaments/<str:slug>/manage/links/", links.judge_links, name="judge_links"),
    path("tournaments/<str:slug>/manage/stages/<int:pk>/cut/", cut_pages.cut_page, name="cut"),
]
