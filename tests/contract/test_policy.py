import re
from datetime import date
from pathlib import Path

import pytest

from skillsentry.contract.policy import load_policy
from skillsentry.domain.contract import Waiver
from skillsentry.domain.errors import InputError

POLICY = """\
version: 1
allowed_hosts:
  - HTTPS://Reports.corp.example/
installers: [https://tools.corp.example/Setup/]
forbidden_families: aws
registries:
exceptions:
  - skill: notes
    finding: persistence
    reason: Agreed with the café's owner, who réviewed it
    expires: 2027-03-01
"""


def written(folder, text, name="team.yaml", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return str(folder / name)


def test_presets():
    default, strict = load_policy(None), load_policy("strict")
    assert (default.name, strict.name) == ("default", "strict")
    assert {"ssh", "wallets", "browsers"} <= set(default.never_leave) < set(strict.never_leave)
    assert default.installers and not strict.installers
    assert strict.prohibited_purposes == default.prohibited_purposes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_adds_to_the_default(tmp_path, encoding, line_end):
    policy = load_policy(written(tmp_path, POLICY.replace("\n", line_end), encoding=encoding))
    assert policy.name == "team"
    assert policy.allowed_hosts == ("reports.corp.example",)
    assert policy.installers == (*load_policy(None).installers, "tools.corp.example/Setup")
    assert policy.forbidden_families == ("aws",)
    reason = "Agreed with the café's owner, who réviewed it"
    assert policy.waivers == (Waiver("notes", "persistence", reason, date(2027, 3, 1)),)


def test_extends_is_relative_to_the_file_and_replace_drops_what_is_inherited(tmp_path):
    written(tmp_path, POLICY)
    policy = load_policy(
        written(tmp_path, "version: 1\nextends: team.yaml\nreplace: [installers]", "ci.yaml")
    )
    assert policy.installers == () and policy.allowed_hosts == ("reports.corp.example",)


def test_an_empty_list_empties_and_a_blank_key_does_not(tmp_path):
    policy = load_policy(written(tmp_path, "version: 1\ninstallers: []\nnever_leave:\n"))
    assert policy.installers == () and policy.never_leave == load_policy(None).never_leave


def test_text_pasted_from_a_page(tmp_path):
    policy = load_policy(written(tmp_path, "```yaml\nversion:\u00a01\nextends: Strict\n```\n"))
    assert policy.forbidden_families == load_policy("strict").forbidden_families


def test_a_file_in_the_current_folder_cannot_pose_as_a_preset(tmp_path, monkeypatch):
    written(tmp_path, POLICY, "default")
    monkeypatch.chdir(tmp_path)
    assert load_policy("default").allowed_hosts == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "missing key 'version'"),
        ("version: 2", "reads version 1"),
        ("- a", "key: value"),
        ("version: 1\nalowed_hosts: []", "unknown key 'alowed_hosts'; did you mean 'allowed_hosts'?"),
        ("version: 1\nregistries: []\nregistries: []", "line 3: duplicate key 'registries'"),
        ("version: 1\nregistries:\n\t- a.example", "line 3: not valid YAML (indent with spaces"),
        ("version: 1\nregistries: a.example, b.example", "is not a host name"),
        ("version: 1\nnever_leave: [walets]", "did you mean 'wallets'?"),
        ("version: 1\nextends: team.yaml", "circle"),
        ("version: 1\nextends: lax", "no policy 'lax'"),
        ("version: 1\nname: &a [*a]", "too deeply nested"),
        ("version: 1\nname: " + "[" * 100_000, "nest"),
        ("version: 1\nname: !!python/name:os.getcwd", "not valid YAML"),
        ("version: 1\nname: \x01", "not valid YAML"),
        (POLICY.replace("2027-03-01", "01/03/2027"), "as YYYY-MM-DD"),
        (POLICY.replace("2027-03-01", "2027-02-30"), "day is out of range"),
        (POLICY.replace("    expires: 2027-03-01\n", ""), "missing key 'exceptions[1].expires'"),
        (POLICY.replace("reason:", "why:"), "unknown key 'exceptions[1].why'"),
        (POLICY.replace("persistence", "persistance"), "did you mean 'persistence'?"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_one_line_that_names_the_file(tmp_path, text, message):
    with pytest.raises(InputError) as raised:
        load_policy(written(tmp_path, text))
    assert message in str(raised.value) and "team.yaml" in str(raised.value) and "\n" not in str(raised.value)


@pytest.mark.parametrize("reference", ["missing.yaml", ".", "~nobody-here/p.yaml", "x" * 5000])
def test_a_reference_that_is_no_file(reference):
    with pytest.raises(InputError):
        load_policy(reference)


def test_the_manual_s_example_loads(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/policy.md").read_text(encoding="utf-8")
    policy = load_policy(written(tmp_path, re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]))
    assert policy.name == "platform-team" and len(policy.waivers) == 1
