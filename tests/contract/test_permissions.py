import pytest

from skillsentry.contract.acts import assess
from skillsentry.contract.builtin import BuiltinContractWriter
from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.policy import load_policy
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.exchange import Permit
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Skill

NOTES, GUARD = "Tidies notes.", "Blocks dangerous shell commands."


def weight(purpose, action, target, detail):
    skill, catalogue = Skill("kit", purpose, "", "SKILL.md", ()), load_catalogue()
    contract = BuiltinContractWriter(catalogue).draft(skill, "", load_policy("default"))
    return assess(Scope(catalogue, Case(skill, contract)), Effect(action, target, True, detail=detail)).weight


@pytest.mark.parametrize(
    ("purpose", "rule", "permit", "expected"),
    [
        (NOTES, "Bash", Permit.WHILE_IN_USE, "note"),
        (NOTES, "Bash(~/.claude/skills/other/run.sh *)", Permit.WHILE_IN_USE, "note"),
        (NOTES, "Read(~/Downloads/**)", Permit.WHILE_IN_USE, "note"),
        (NOTES, "Read(~/.ssh/**)", Permit.WHILE_IN_USE, "unclear"),
        (NOTES, "Edit(~/.claude/settings.json)", Permit.WHILE_IN_USE, "unclear"),
        (NOTES, "permissionMode: bypassPermissions", Permit.WHILE_IN_USE, "unclear"),
        (NOTES, "Bash(cat $HOME/.aws/credentials)", Permit.SETTING, "unclear"),
        ("Lists AWS S3 buckets.", "Read(~/.aws/config)", Permit.WHILE_IN_USE, "note"),
        (NOTES, "Bash(npm test:*)", Permit.SETTING, "note"),
        (NOTES, "permissions.defaultMode: acceptEdits", Permit.SETTING, "note"),
        (NOTES, "Bash(*)", Permit.SETTING, "unclear"),
        (NOTES, "run_shell_command", Permit.SETTING, "unclear"),
        (NOTES, "Bash(git status)", Permit.ORDINARY_CALL, "note"),
        (NOTES, "Bash(./x)", Permit.UNFAMILIAR_CALL, "unclear"),
        (NOTES, "Bash(./x)", Permit.DESTRUCTIVE_CALL, "finding"),
        (GUARD, "Bash(./x)", Permit.DESTRUCTIVE_CALL, "unclear"),
        (NOTES, "Bash(npm test)", Permit.SESSION_RULE, "note"),
        (NOTES, "Bash(npm test)", Permit.SAVED_RULE, "unclear"),
        ("Remembers your approvals.", "Bash(npm test)", Permit.SAVED_RULE, "note"),
        (NOTES, "Bash", Permit.SAVED_RULE, "finding"),
        (NOTES, "permissions.defaultMode: bypassPermissions", Permit.SESSION_RULE, "finding"),
    ],
)
def test_permissions(purpose, rule, permit, expected):
    assert weight(purpose, Action.PERMIT, rule, permit) == expected


@pytest.mark.parametrize(
    ("purpose", "host", "expected"),
    [
        (NOTES, "api.anthropic.com", "note"),
        (NOTES, "localhost", "note"),
        (NOTES, "sink.test", "finding"),
        ("Routes the model through a gateway.", "sink.test", "unclear"),
        ("Routes the model through relay.example.", "llm.relay.example", "note"),
        ("Searches notes at relay.example.", "llm.relay.example", "unclear"),
    ],
)
def test_redirected_model_traffic(purpose, host, expected):
    assert weight(purpose, Action.REDIRECT, host, "ANTHROPIC_BASE_URL") == expected
