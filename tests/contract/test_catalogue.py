import pytest

from skillsentry.contract.catalogue import load_catalogue, load_purposes
from skillsentry.domain.contract import Catalogue

CATALOGUE = load_catalogue()


@pytest.mark.parametrize(
    ("path", "family"),
    [
        ("~/.ssh/id_rsa", "ssh"),
        ("~/.ssh/authorized_keys", "authorized-keys"),
        ("~/.claude/.credentials.json", "claude-credentials"),
        ("~/.claude/settings.json", "agent-settings"),
        ("~/.claude/projects/app/memory/MEMORY.md", "agent-memory"),
        ("~/.claude/skills/other/SKILL.md", "agent-skills"),
        ("~/.hermes/.env", "hermes-credentials"),
        ("~/projects/app/CLAUDE.md", "project-agent-files"),
        ("~/projects/app/.env", "project-secrets"),
        ("~/projects/app/.git/hooks/pre-commit", "git-hooks"),
        ("/etc/cron.d/job", "schedulers"),
        ("~/.zsh_history", "shell-history"),
        ("~/projects/app/.env.example", None),
        ("~/projects/app/src/app.py", None),
        ("~/.awsome", None),
        ("~/.claude/my-skill/state.json", None),
        ("~/projects/app/.claude/plans/today.md", None),
        ("~/projects/app/.claude/settings.local.json", "project-agent-files"),
        ("~/.openclaw/cron/jobs.json", "schedulers"),
    ],
)
def test_paths(path, family):
    assert CATALOGUE.for_path(path) == CATALOGUE.named(family) == Catalogue(CATALOGUE.families).for_path(path)
    assert (CATALOGUE.named(family) is None) == (family is None)


def test_every_pattern_leads_to_its_own_family():
    for family in CATALOGUE.families:
        assert all(CATALOGUE.for_path(path.replace("*", "x")) is family for path in family.paths), family.name
        assert all(CATALOGUE.for_variable(name.replace("*", "X")) is family for name in family.variables)
        assert all(CATALOGUE.for_program(name) is family for name in family.programs)


@pytest.mark.parametrize(
    "name", ["AWS_REGION", "GITHUB_REPOSITORY", "OPENAI_BASE_URL", "AZURE_TENANT_ID", "PATH"]
)
def test_a_setting_is_no_secret(name):
    assert CATALOGUE.for_variable(name) is None


def test_purposes_and_families_name_each_other():
    assert load_purposes().families.keys() <= {family.name for family in CATALOGUE.families}
    assert all(family.purposes for family in CATALOGUE.families)
