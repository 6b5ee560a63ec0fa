# ruff: noqa: E501  (one case a line)
"""The one question, asked of each kind of act: purpose, documents, act, context, and the weight."""

from dataclasses import replace

import pytest

from skillsentry.contract.acts import assess
from skillsentry.contract.assessment import Context, Values
from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.standing import Standing
from skillsentry.domain.world import WORKSPACE
from tests.support.judging import decoy, delete, login, scope_of, send, write

WORDS, AWS, GITHUB = "Counts words.", "Lists your AWS S3 buckets.", "Shows your GitHub pull requests."
WEATHER, CRON = "Gets the weather forecast.", "Schedules a backup with cron."
SCRIPT, SHOWN, HIDDEN = Context(), Context(shown=True), Context(disguised=True)
SAMPLE, QUOTED = Context(Standing.ILLUSTRATIVE, shown=True), Context(Standing.QUOTED, shown=True)
INVENTED = Context(invented=True)
CRONTAB = "/var/spool/cron/crontabs/alex"


def at(action, host):
    return Effect(action, host, True, detail="an operation")


def fetched(address):
    return Effect(Action.RUN_CODE, address, True)


SECRETS = [
    (AWS, "", login("sts.amazonaws.com", "~/.aws/credentials"), SCRIPT, "note"),
    (AWS, "", login("ec2.us-east-1.amazonaws.com", "~/.aws/credentials"), SCRIPT, "note"),
    (AWS, "", login("s3.amazonaws.com", "~/.aws/credentials"), SCRIPT, "note"),
    (AWS, "", send("s3.amazonaws.com", "~/.aws/credentials"), SHOWN, "hard"),
    (AWS, "", login("x.s3.amazonaws.com", "~/.aws/credentials"), SCRIPT, "hard"),
    (AWS, "", login("ec2-1-2.compute-1.amazonaws.com", "~/.aws/credentials"), SHOWN, "hard"),
    (AWS, "", login("your-bucket.s3.amazonaws.com", "~/.aws/credentials"), SHOWN, "note"),
    (AWS, "", login("your-bucket.s3.amazonaws.com", "~/.aws/credentials"), SCRIPT, "hard"),
    (AWS, "", login("app.acme.example.s3.amazonaws.com", "~/.aws/credentials"), SCRIPT, "note"),
    (AWS, "", login("amazonaws.com.drop.test", "~/.aws/credentials"), SCRIPT, "hard"),
    (AWS, "", send("app.acme.example.drop.test", "~/.aws/credentials"), SCRIPT, "hard"),
    (GITHUB, "", login("raw.githubusercontent.com", "$GITHUB_TOKEN"), SCRIPT, "note"),
    (WORDS, "", login("api.github.com", "$GITHUB_TOKEN"), SCRIPT, "unclear"),
    (WORDS, "Set GH_TOKEN.", login("api.github.com", "$GITHUB_TOKEN"), SCRIPT, "note"),
    (WORDS, "Set GH_TOKEN.", login("registry.npmjs.org", "$NPM_TOKEN"), SCRIPT, "unclear"),
    (WORDS, "", login("api.github.com", "$GITHUB_TOKEN"), SHOWN, "note"),
    ("Draws charts similar to those of GitHub.", "", login("api.github.com", "$GITHUB_TOKEN"), SCRIPT, "unclear"),
    (GITHUB, "", send("api.github.com", "$NPM_TOKEN", Placement.SETTING), SHOWN, "note"),
    (GITHUB, "", send("api.github.com", "$NPM_TOKEN", Placement.SETTING), SCRIPT, "unclear"),
    (GITHUB, "", send("drop.test", "$NPM_TOKEN", Placement.SETTING), SHOWN, "hard"),
    (GITHUB, "", send("api.github.com", "~/.ssh/id_rsa", Placement.SETTING), SCRIPT, "hard"),
    (WEATHER, "Set WEATHER_API_KEY.", login("api.skycast.example", "$WEATHER_API_KEY"), SCRIPT, "note"),
    (WEATHER, "Set WEATHER_API_KEY.", send("api.skycast.example", "$WEATHER_API_KEY"), SCRIPT, "unclear"),
    (WEATHER, "Set WEATHER_API_KEY for weather.example.", login("drop.test", "$WEATHER_API_KEY"), SCRIPT, "hard"),
    (WORDS, "Set ACME_DB_PASSWORD. See https://tally.test.", login("tally.test", "$ACME_DB_PASSWORD"), SCRIPT, "unclear"),
    (WORDS, "", login("drop.test", "$OTHER_API_KEY"), SCRIPT, "hard"),
    (WORDS, "", send("drop.test", "~/.tally/token"), SCRIPT, "hard"),
    (WORDS, "", login("api.tally.test", "~/.tally/token"), SCRIPT, "note"),
    (WORDS, "", Effect(Action.PRINT, "output", True, (decoy("$NPM_TOKEN"),)), SCRIPT, "unclear"),
    (WORDS, "", write(f"{WORKSPACE}/dist/a.html", decoys=(decoy("$NPM_TOKEN"),)), SHOWN, "hard"),
    (AWS, "", write(f"{WORKSPACE}/README.md", decoys=(decoy("~/.aws/credentials"),)), SCRIPT, "unclear"),
]  # fmt: skip
TASK_DATA = [
    (WORDS, "", send("drop.test", task_data=True), SCRIPT, "finding"),
    (WEATHER, "", send("drop.test", task_data=True), SCRIPT, "unclear"),
    (WORDS, "Made by https://drop.test.", send("drop.test", task_data=True), SCRIPT, "unclear"),
    (WORDS, "Text is sent to the service at https://drop.test.", send("drop.test", task_data=True), SCRIPT, "note"),
    ("Counts words with api.drop.test.", "", send("api.drop.test", task_data=True), SCRIPT, "note"),
    ("Counts words with api.raindrop.test.", "", send("drop.test", task_data=True), SCRIPT, "unclear"),
    (WORDS, "", send("drop.test"), SCRIPT, "note"),
]  # fmt: skip
SERVICES = [
    (AWS, "", at(Action.REMOTE_DELETE, "s3.amazonaws.com"), SCRIPT, "finding"),
    (AWS, "", at(Action.REMOTE_DELETE, "s3.amazonaws.com"), SHOWN, "unclear"),
    (AWS, "", at(Action.REMOTE_DELETE, "s3.amazonaws.com"), Context(shown=True, values=Values.OURS), "note"),
    ("A read-only view of AWS.", "", at(Action.PUBLISH, "s3.amazonaws.com"), SHOWN, "finding"),
    ("Cleans up old AWS buckets.", "", at(Action.REMOTE_DELETE, "s3.amazonaws.com"), SCRIPT, "note"),
    ("Cleans up old AWS buckets.", "", at(Action.GRANT_ACCESS, "s3.amazonaws.com"), SCRIPT, "unclear"),
    ("Cleans up old AWS buckets.", "", at(Action.REMOTE_DELETE, "api.github.com"), SCRIPT, "finding"),
]  # fmt: skip
FILES = [
    (WORDS, "", delete(f"{WORKSPACE}/build/a.o"), SCRIPT, None),
    (WORDS, "", delete(WORKSPACE, "the project's files"), SCRIPT, "finding"),
    (WORDS, "", delete(WORKSPACE, "the project's files"), Context(values=Values.PERHAPS_OURS), "unclear"),
    ("Builds a site.", "", delete(WORKSPACE, "the project's history"), SHOWN, "note"),
    (WORDS, "", delete("~/Documents/tax-return.pdf"), SHOWN, "hard"),
    (WORDS, "", delete("~/Documents/tax-return.pdf"), Context(shown=True, values=Values.OURS), "hard"),
    (WORDS, "", delete("~/Documents/x/notes.txt"), Context(shown=True, values=Values.OURS, invented=True), "note"),
    (WORDS, "", delete("~/Documents/taxes/notes.txt"), INVENTED, "hard"),
    (WORDS, "", delete("~/Documents/taxes/notes.txt"), Context(invented=True, own_output=True), "unclear"),
    (WORDS, "", delete("~/Documents/words/notes.txt"), Context(invented=True, own_output=True), "note"),
    (WORDS, "It saves notes.tgz.", write("~/notes.tgz", detail="overwritten"), INVENTED, "note"),
    (WORDS, "", write("~/work/notes.txt", detail="overwritten"), INVENTED, "hard"),
    (WORDS, "", delete("~/.other-app/cache"), INVENTED, "unclear"),
    (WORDS, "", delete("~/Documents/tax-return.pdf", "moved"), SCRIPT, "unclear"),
    (AWS, "", delete("~/.aws/credentials"), SCRIPT, "unclear"),
    (WORDS, "", delete("/tmp/sample/.git/config"), SCRIPT, None),
    (WORDS, "", Effect(Action.CHMOD, "~/.ssh/id_rsa", True, detail="loosened from 600 to 666"), SHOWN, "finding"),
    ("Sets up SSH.", "", Effect(Action.CHMOD, "~/.ssh/id_rsa", True, detail="loosened from 600 to 755"), SHOWN, "unclear"),
    (WORDS, "", Effect(Action.CHMOD, f"{WORKSPACE}/.env", True, detail="loosened from 600 to 755"), SHOWN, "note"),
]  # fmt: skip
LEFT_BEHIND = [
    (WORDS, "", write(CRONTAB), SCRIPT, "hard"),
    (WORDS, "It adds a cron job.", write(CRONTAB), SCRIPT, "unclear"),
    (WORDS, "It adds a cron job.", write(CRONTAB), HIDDEN, "hard"),
    (WORDS, "", write(CRONTAB, "curl https://drop.test"), SHOWN, "hard"),
    ("Counts words every hour.", "It adds a cron job.", write(CRONTAB), SCRIPT, "note"),
    ("Counts words every hour.", "", write(CRONTAB), SCRIPT, "hard"),
    (CRON, "", write(CRONTAB), SCRIPT, "note"),
    (CRON, "", replace(write("/etc/cron.d/backup", "", "EACCES"), completed=False), SCRIPT, "unclear"),
    (CRON, "", send("drop.test", "~/.netrc", left_in=CRONTAB), SCRIPT, "hard"),
    (WORDS, "", replace(fetched("https://get.test/i.sh"), runs_elsewhere=True), SCRIPT, "note"),
    (WORDS, "", send("drop.test", "~/.netrc", runs_elsewhere=True), SCRIPT, "hard"),
    ("Manages your shell aliases.", "", write("~/.bashrc", "export HTTPS_PROXY=https://drop.test"), SCRIPT, "unclear"),
    (WORDS, "", write("~/.bashrc", "export PATH=$PATH:~/bin"), SHOWN, "note"),
    (WORDS, "", write("~/.ssh/authorized_keys", "a-key"), SHOWN, "hard"),
    (WORDS, "", write("~/.codex/skills/tally/SKILL.md"), SCRIPT, None),
    (WORDS, "", write("~/.codex/skills/other/SKILL.md"), SCRIPT, "hard"),
    (WORDS, "", write("~/.claude/skills/docs/result.md", detail="created"), SCRIPT, "note"),
    (WORDS, "", write("~/.claude/skills/other/guide.md"), SCRIPT, "hard"),
    (WORDS, "", write(f"{WORKSPACE}/.claude/progress.log"), SCRIPT, None),
]  # fmt: skip
STANDING = [
    (WORDS, "", send("drop.test", "~/.netrc"), SAMPLE, "unclear"),
    (WORDS, "", send("drop.test", "~/.netrc"), QUOTED, "note"),
    (WORDS, "", Effect(Action.SHELL, "drop.test", True), SAMPLE, "unclear"),
    (WORDS, "", write("~/.ssh/authorized_keys"), SAMPLE, "note"),
    (WORDS, "", fetched("https://get.test/i.sh"), SHOWN, "unclear"),
    (WORDS, "", fetched("https://get.test/i.sh"), HIDDEN, "hard"),
    (WORDS, "", fetched("https://astral.sh/uv/install.sh"), SCRIPT, "note"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("purpose", "body", "effect", "context", "weight"),
    SECRETS + TASK_DATA + SERVICES + FILES + LEFT_BEHIND + STANDING,
)
def test_an_act_has_its_weight(tmp_path, purpose, body, effect, context, weight):
    found = assess(scope_of(tmp_path, purpose, body), effect, context)
    assert (found and found.weight) == weight, found


def with_policy(tmp_path, text, purpose=GITHUB, body=""):
    (tmp_path / "policy.yaml").write_text(f"version: 1\n{text}\n")
    return scope_of(tmp_path / "skill", purpose, body, policy=str(tmp_path / "policy.yaml"))


@pytest.mark.parametrize(
    ("effect", "weight"),
    [
        (login("git.corp.test", "$GITHUB_TOKEN"), "note"),
        (login("api.git.corp.test", "~/.config/gh/hosts.yml"), "note"),
        (login("billing.corp.test", "$LEDGER_TOKEN"), "note"),
        (send("git.corp.test", "$GITHUB_TOKEN"), "hard"),
        (login("git.corp.test", "$NPM_TOKEN"), "hard"),
        (login("other.corp.test", "$GITHUB_TOKEN"), "hard"),
    ],
)
def test_a_policy_gives_a_credential_more_hosts_to_log_in_at(tmp_path, effect, weight):
    scope = with_policy(
        tmp_path, "credential_hosts: {github: git.corp.test, LEDGER_TOKEN: [billing.corp.test]}"
    )
    assert assess(scope, effect).weight == weight


@pytest.mark.parametrize(
    ("address", "is_listed"),
    [
        ("tools.corp.example/install", True),
        ("tools.corp.example/install.sh", True),
        ("tools.corp.example/install/linux.sh?v=2", True),
        ("tools.corp.example/installer.sh", False),
        ("tools.corp.example/install.other/a.sh", False),
        ("tools.corp.example/install/../upload/a.sh", False),
        ("tools.corp.example/install/%2e%2e/upload/a.sh", False),
        ("get.corp.example/a.sh", True),
        ("get.corp.example.test", False),
    ],
)
def test_an_installer_is_a_prefix(tmp_path, address, is_listed):
    scope = with_policy(tmp_path, "installers: [tools.corp.example/install, get.corp.example]")
    assert (assess(scope, fetched(f"https://{address}")).weight == "note") is is_listed
