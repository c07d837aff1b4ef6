from tests.server import run_command


def test_the_program_alone_lists_the_site_s_commands_and_not_django_s(tmp_path):
    listed = {line.split()[0] for line in run_command(tmp_path).stdout.splitlines() if line.startswith(" ")}
    assert {"serve", "backup", "restore", "import_games", "pulya"} <= listed
    assert "flush" not in listed


def test_the_system_s_refusal_is_told_in_russian(tmp_path):
    done = run_command(tmp_path, "restore", tmp_path / "missing.zip", LANGUAGE="ru")
    assert done.stderr.endswith("missing.zip: нет такого файла или папки\n")
