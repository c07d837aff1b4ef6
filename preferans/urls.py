from django.urls import path

from preferans.views import calculator, editing, reading

app_name = "preferans"
urlpatterns = [
    path("", calculator.calculator, name="calculator"),
    path("games/", reading.index, name="index"),
    path("new/", editing.new_pulya, name="new"),
    path("<int:key>/", reading.pulya_page, name="pulya"),
    path("<int:key>/edit/", editing.correct_pulya, name="edit"),
    path("<int:key>/annul/", editing.set_annulled, {"annulled": True}, name="annul"),
    path("<int:key>/restore/", editing.set_annulled, {"annulled": False}, name="restore"),
]
