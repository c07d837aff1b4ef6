"""Django's Russian would say «игра был добавлен»."""

from django.contrib.messages import get_messages
from django.utils.html import strip_tags

from clubsite.club.models import Season


def test_the_admins_messages_suit_a_noun_of_any_gender(owner):
    def said(path, **data):
        owner.cookies.pop("messages", None)
        response = owner.post(f"/admin/club/season/{path}", data, headers={"accept-language": "ru"})
        return [strip_tags(message) for message in get_messages(response.wsgi_request)]

    assert said("add/", name="Весна") == ["Запись добавлена: сезон «Весна»."]
    season = Season.objects.get()
    changed = said(f"{season.pk}/change/", name="Лето", version=season.stored_version())
    assert changed == ["Запись сохранена: сезон «Лето»."]
    assert said(f"{season.pk}/delete/", post="yes") == ["Запись удалена: сезон «Лето»."]
