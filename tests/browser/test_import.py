from playwright.sync_api import expect

from clubsite.club.models import Player
from tests.tournaments.factories import TEN
from tests.tournaments.files.samples import game, saved
from tournaments.models import Game


def test_a_file_is_uploaded_mapped_imported_and_undone(live_server, open_page, organiser, tmp_path):
    known = Player.objects.create(name="Капитан")
    page = open_page(live_server.url + "/club/", signed_in_as=organiser)
    page.get_by_role("link", name="Импорт игр").tap()
    page.set_input_files("#files", saved(tmp_path, game(names=["Капитн", *TEN[1:]])))
    page.get_by_role("button", name="Загрузить и проверить").tap()
    page.get_by_role("link", name="Похожи на другие ники: 1").tap()
    page.get_by_role("radio", name="Капитан").check(force=True)
    page.get_by_role("button", name="Сохранить").tap()
    page.get_by_role("button", name="Импортировать игры").tap()
    page.get_by_text("Отменить этот импорт").tap()
    assert known.seats.count() == 1
    page.get_by_role("button", name="Удалить импортированные игры").tap()
    expect(page.get_by_text("Импорт отменён.")).to_be_visible()
    assert not Game.objects.exists()
