from django.urls import include, path

from tournaments.organise import decisions, events, hiding, history, stages

_managing = [
    path("", events.manage, name="manage"),
    path("details/", events.details, name="event_details"),
    path("rules/", events.rules, name="event_rules"),
    path("close/", events.set_closed, {"closed": True}, name="event_close"),
    path("reopen/", events.set_closed, {"closed": False}, name="event_reopen"),
    path("hide/", hiding.hide, name="event_hide"),
    path("reveal/", hiding.reveal, name="event_reveal"),
    path("delete/", events.delete, name="event_delete"),
    path("history/", history.history, name="event_history"),
    path("stages/new/", stages.stage, name="stage_new"),
    path("stages/<int:pk>/", stages.stage, name="stage_edit"),
    path("stages/<int:pk>/before/<int:before>/", stages.move_stage, name="stage_move"),
    path("stages/<int:pk>/delete/", stages.delete_stage, name="stage_delete"),
    path("stages/<int:pk>/roster/", stages.roster, name="stage_roster"),
    path("teams/new/", stages.team, name="team_new"),
    path("teams/<int:pk>/", stages.team, name="team_edit"),
    path("teams/<int:pk>/delete/", stages.delete_team, name="team_delete"),
    path("substitutions/new/", decisions.substitution, name="substitution_new"),
    path("substitutions/<int:pk>/", decisions.substitution, name="substitution_edit"),
    path("substitutions/<int:pk>/delete/", decisions.delete_substitution, name="substitution_delete"),
    path("adjustments/new/", decisions.adjustment, name="adjustment_new"),
    path(
        "adjustments/<int:pk>/withdraw/",
        decisions.set_withdrawn,
        {"withdrawn": True},
        name="adjustment_withdraw",
    ),
    path(
        "adjustments/<int:pk>/restore/",
        decisions.set_withdrawn,
        {"withdrawn": False},
        name="adjustment_restore",
    ),
    path("lots/", decisions.lots, name="lots"),
]

urlpatterns = [
    path("events/new/", events.new, name="event_new"),
    path("tournaments/<str:slug>/manage/", include(_managing)),
]
