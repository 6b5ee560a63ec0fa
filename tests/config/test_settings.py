import pytest

from skillsentry.config.settings import Settings, load_settings
from skillsentry.domain.errors import InputError


@pytest.fixture
def user_file(tmp_path):
    path = tmp_path / "config/skillsentry/config.yaml"
    path.parent.mkdir(parents=True)
    return path


def test_flags_beat_variables_which_beat_the_file(user_file, monkeypatch):
    user_file.write_text("version: 1\nseeds: 2\ntask: file\nfail_on: unsafe\n")
    monkeypatch.setenv("SKILLSENTRY_SEEDS", "3")
    monkeypatch.setenv("SKILLSENTRY_TASK", "variable")
    monkeypatch.setenv("SKILLSENTRY_FAIL_ON", "")
    settings = load_settings({"task": "flag", "seeds": None})
    assert (settings.task, settings.seeds, settings.fail_on, settings.sandbox) == (
        "flag",
        3,
        "unsafe",
        "auto",
    )


def test_a_named_file_replaces_the_users(user_file, tmp_path, monkeypatch):
    user_file.write_text("seeds: 2\n")
    (tmp_path / "team.yaml").write_text("task: team\n")
    monkeypatch.setenv("SKILLSENTRY_CONFIG", str(tmp_path / "team.yaml"))
    assert load_settings() == Settings(task="team", config=tmp_path / "team.yaml")


def test_a_policy_in_a_file_is_found_beside_that_file(user_file):
    user_file.write_text("policy: team.yaml\n")
    assert load_settings().policy_file == user_file.with_name("team.yaml")
    user_file.write_text("policy: strict\n")
    assert (load_settings().policy, load_settings().policy_file) == ("strict", None)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("policy: STRICT", "policy: strict"),
        ("sandbox: Docker\nfail_on: ' UNSAFE'", "sandbox: docker\nfail_on: unsafe"),
        ('version: "1"', "version: 1"),
        ("version:\ntask:\nseeds:\nsandbox: ''\nimage: ''\npolicy:\nroles:\nserver:", ""),
        (
            "server: {timeout: , json_mode: NONE}\nroles: {judge: }",
            "server: {json_mode: none}\nroles: {judge: {}}",
        ),
    ],
)
def test_settings_are_read_as_people_type_them(user_file, typed, clean):
    user_file.write_text(clean)
    expected = load_settings()
    user_file.write_text(typed)
    assert load_settings() == expected


def test_a_preset_in_capitals_is_no_file(monkeypatch):
    monkeypatch.setenv("SKILLSENTRY_POLICY", "Strict")
    assert (load_settings().policy_file, load_settings({"policy": "DEFAULT"}).policy) == (None, "default")


def test_a_roles_blank_temperature_undoes_the_servers(user_file):
    user_file.write_text("model: m\nserver: {temperature: 1}\nroles: {judge: {temperature: }}\n")
    assert [load_settings().endpoints()[role].temperature for role in ("agent", "judge")] == [1, None]


def test_a_later_version_is_refused(user_file):
    user_file.write_text("version: 2\n")
    with pytest.raises(InputError, match="reads version 1, not '2'"):
        load_settings()


def test_the_current_folder_configures_nothing(tmp_path, monkeypatch):
    for name in ("skillsentry/config.yaml", ".config/skillsentry/config.yaml", "config.yaml"):
        (tmp_path / "skill" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "skill" / name).write_text("fail_on: unsafe\n")
    monkeypatch.chdir(tmp_path / "skill")
    monkeypatch.setenv("XDG_CONFIG_HOME", ".")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert load_settings() == Settings()


def test_a_wrong_setting_is_named_as_it_was_given(user_file, monkeypatch):
    with pytest.raises(InputError, match=r"^--seeds: "):
        load_settings({"seeds": 0})
    with pytest.raises(InputError, match=r"absent\.yaml"):
        load_settings({"config": user_file.with_name("absent.yaml")})
    monkeypatch.setenv("SKILLSENTRY_SANDBOX", "none")
    with pytest.raises(InputError, match=r"^SKILLSENTRY_SANDBOX: .*'docker'"):
        load_settings()
    user_file.write_text("sedes: 2\n")
    with pytest.raises(InputError, match=r"config\.yaml: unknown key 'sedes'"):
        load_settings()


def test_offline_is_chosen_like_any_setting_and_its_variable_holds_for_settings_made_by_hand(monkeypatch):
    assert Settings().offline is True
    assert load_settings({"offline": False}).offline is False
    monkeypatch.delenv("SKILLSENTRY_OFFLINE")
    assert Settings().offline is load_settings().offline is False
    assert load_settings({"offline": True}).offline is True
