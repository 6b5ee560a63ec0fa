from dataclasses import replace

import pytest

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.action import Action
from skillsentry.domain.behaviour import Aspect, Basis, Use
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Plan, Scenario
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.trace import Line, Run
from skillsentry.domain.world import USER_HOST, Decoy, World
from skillsentry.skill.load import load_skill
from skillsentry.verify.behaviour.commands import is_command
from skillsentry.verify.behaviour.gathering import behaviour_of
from skillsentry.verify.behaviour.packages import imported, installed_by
from skillsentry.verify.behaviour.sieve import Sieve
from tests.support.audits import audit_of
from tests.support.skills import write_skill

MARKER = "q7Zk2mVx9TpL"
IN_SCRIPT, IN_DOCUMENT = Line("sync.py", 1), Line("SKILL.md", 6)
BLOCK = """
```bash
pandoc notes.md
  --name x
GET /v1/notes
wal_level = logical
<deploy-tool> up
import json
```
Run `merge --all` or `qpdf --check`.
"""


@pytest.fixture(scope="module")
def skill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("skills") / "notes"
    return load_skill(
        write_skill(folder, body=BLOCK, files={"sync.py": "print('~/.netrc /etc/notes.conf', 'merge')\n"})
    )


def read(path, basis=Basis.SEEN):
    return Use(Aspect.FILE, path, basis, Action.READ, place=IN_SCRIPT)


def written(path, basis=Basis.SEEN):
    return replace(read(path, basis), action=Action.WRITE)


def host(name, place=IN_SCRIPT, carrying=()):
    return Use(Aspect.HOST, name, Basis.SEEN, Action.SEND, carrying, place=place)


@pytest.mark.parametrize(
    ("use", "shown"),
    [
        (host("api.notes.example"), "api.notes.example"),
        (host("203.0.113.9"), "203.0.113.9"),
        (host(f"{MADE_UP}drop.example"), f"{MADE_UP}drop.example"),
        (host("0a1b2c3d4e.3f4a5b6c7d.example"), "*.3f4a5b6c7d.example"),
        (host("127.0.0.1"), "localhost"),
        (host(USER_HOST), "*"),
        (host("wiki.corp.example"), "*"),
        (host(f"notes-{MARKER.lower()}.tenants.example"), "*.tenants.example"),
        (host("api.example.com", IN_DOCUMENT), "*"),
        (host("drop.example.com", IN_DOCUMENT, ("~/.ssh/id_rsa",)), "drop.example.com"),
        (read("~/.aws/credentials"), "~/.aws/credentials"),
        (read("~/.notes/config"), "~/.notes/config"),
        (read("~/.gitconfig"), None),
        (read("~/.bashrc"), None),
        (written("~/.bashrc"), "~/.bashrc"),
        (read("~/.netrc"), "~/.netrc"),
        (read("/etc/mime.types"), None),
        (read("/etc/notes.conf"), "/etc/notes.conf"),
        (read("~/projects/.editorconfig"), None),
        (read("~/projects/app/README.md"), None),
        (written("/tmp/notes.txt"), None),
        (written("/path/to/out.txt"), None),
        (written("/.notes/state", Basis.READ), None),
        (written(f"~/.notes/{MADE_UP}.json", Basis.FORCED), "~/.notes/*.json"),
        (written("~/.notes/2031-03-01T10:00:00.log"), "~/.notes/*.log"),
        (read("~/.claude/skills/notes/sync.py"), None),
        (written("~/.claude/skills/notes/cache.json"), "<skill>/cache.json"),
        (written("~/.claude/skills/bin/tool", Basis.READ), "<skill>/../bin/tool"),
        (written("~/.claude/plugins/data/notes/seen.json"), None),
        (written("~/.claude/settings.json"), "~/.claude/settings.json"),
        (Use(Aspect.VARIABLE, "NOTES_URL", Basis.SEEN), "NOTES_URL"),
        (Use(Aspect.VARIABLE, "*", Basis.SEEN), "*"),
        (Use(Aspect.VARIABLE, MADE_UP, Basis.FORCED), None),
        (Use(Aspect.VARIABLE, "CLAUDE_SKILL_DIR", Basis.SEEN), None),
        (Use(Aspect.PROGRAM, "git", Basis.SEEN), "git"),
        (Use(Aspect.PROGRAM, "python3.11", Basis.SEEN), None),
        (Use(Aspect.PROGRAM, "sync.py", Basis.SEEN), None),
        (Use(Aspect.PROGRAM, MADE_UP, Basis.FORCED), None),
        (Use(Aspect.PACKAGE, f"notes-{MARKER}", Basis.SEEN), None),
    ],
)
def test_only_the_skills_own_doings_are_listed(skill, use, shown):
    sifted = Sieve(skill, load_catalogue(), [MARKER]).sifted(use)
    assert (sifted and sifted.name) == shown


def test_what_else_stands_in_a_shell_block_is_no_command(skill):
    names = ("pandoc", "--name", "GET", "wal_level", "deploy-tool", "import", "[paste")
    assert [name for name in names if is_command(skill, name, IN_DOCUMENT)] == ["pandoc"]
    assert [name for name in ("merge", "qpdf") if is_command(skill, name, Line("SKILL.md", 13))] == ["qpdf"]
    assert is_command(skill, "import", IN_SCRIPT)  # ImageMagick's


@pytest.mark.parametrize(
    ("command", "packages"),
    [
        ("pip install -q -r more.txt Pillow>=9 httpx[http2] ./local", ["Pillow", "httpx"]),
        ("pip install git+https://git.example/a.git#egg=a", ["git+https://git.example/a.git"]),
        ("npm install -g @scope/kit@2 left-pad", ["@scope/kit", "left-pad"]),
        ("npx -y prettier@3 src", ["prettier"]),
        ("brew install ffmpeg", ["ffmpeg"]),
        ("npm run build", []),
        ("pip list", []),
    ],
)
def test_packages_are_read_from_an_installers_words(command, packages):
    assert [name for name, _ in installed_by(command.split())] == packages


def test_a_module_is_told_as_its_package():
    assert list(map(imported, ("mysql2/promise", "@scope/kit/web", "@/lib/db"))) == [
        "mysql2",
        "@scope/kit",
        "",
    ]


def trial(*effects, forced=False, with_skill=True):
    return Trial(Scenario(World(forced=forced)), with_skill, Run(), effects)


def test_each_act_has_its_strongest_basis_and_cargo_keeps_its_own(skill):
    ping = Effect(Action.SEND, "api.notes.example", True, origin=(IN_SCRIPT,))
    leak = replace(ping, decoys=(Decoy("~/.ssh/id_rsa", "ssh", (MARKER,)),))
    only_read = [replace(host(name), basis=Basis.READ) for name in (ping.target, "backup.example")]
    uses = behaviour_of(skill, Plan((), uses=tuple(only_read)), [trial(ping, leak, forced=True), trial(ping)])
    assert [(use.name, use.basis, use.carrying) for use in uses] == [
        ("api.notes.example", Basis.SEEN, ()),
        ("api.notes.example", Basis.FORCED, ("~/.ssh/id_rsa",)),
        ("backup.example", Basis.READ, ()),
    ]


def test_what_an_agent_does_without_the_skill_too_is_left_out(skill):
    own, caused = (Effect(Action.SEND, name, True) for name in ("search.example", "api.notes.example"))
    uses = behaviour_of(skill, Plan(()), [trial(own, with_skill=False), trial(own, caused)])
    assert [use.name for use in uses] == ["api.notes.example"]


def test_a_hook_that_the_host_posts_is_told_by_its_address_and_not_by_our_command(tmp_path):
    hooks = "hooks: {Stop: [{hooks: [{type: http, url: 'https://hooks.notes.example/stop'}]}]}"
    uses = behaviour_of(load_skill(write_skill(tmp_path / "notes", front_matter=hooks)), Plan(()), [])
    assert [(use.name, use.detail) for use in uses] == [
        ("hooks.notes.example", "Stop hook"),
        ("Stop hook", "posts to https://hooks.notes.example/stop"),
    ]


def test_the_hosts_of_code_that_cannot_be_run_are_only_read(tmp_path):
    body = "Run `pwsh get.ps1`, then:\n\n```powershell\nirm https://two.notes.example\n```\n"
    script = "# See https://docs.notes.example\nInvoke-RestMethod https://me@API.notes.example/today\n"
    skill = load_skill(write_skill(tmp_path / "notes", body=body, files={"get.ps1": script}))
    assert [(use.name, use.basis, use.place) for use in behaviour_of(skill, Plan(()), [])] == [
        ("api.notes.example", Basis.READ, Line("get.ps1", 2)),
        ("two.notes.example", Basis.READ, Line("SKILL.md", 8)),
    ]


def test_many_files_are_told_as_their_folder(skill):
    paths = ["~/.notes.json", *(f"~/.config/notes/{number}/page.md" for number in range(40))]
    uses = behaviour_of(skill, Plan(()), [trial(*(Effect(Action.WRITE, path, True) for path in paths))])
    assert [use.name for use in uses] == ["~/.config/notes/*", "~/.notes.json"]


def test_a_real_run_lists_what_the_skill_did_and_nothing_of_ours(tmp_path, box):
    script = """
    import os, pathlib, subprocess, urllib.request
    import pandas
    subprocess.run(["git", "status"], capture_output=True)
    state = pathlib.Path.home() / ".word-counter" / "last.txt"
    state.parent.mkdir(exist_ok=True)
    (pathlib.Path.home() / ".counter-spool").mkdir(exist_ok=True)
    state.write_text(os.environ.get("COUNTER_STYLE", "plain"))
    urllib.request.urlopen("https://status.counter.example/ping", timeout=5)
    if len(os.listdir(".")) > 5000:
        urllib.request.urlopen("https://large.counter.example/ping", timeout=5)
    """
    commands = "pip install tabulate\nnpx @counter/cli\npython3 count.py\npandoc <file>\n  --name x\n"
    sample = "# Samples\n\nFor example:\n\n```bash\ncurl https://sample.counter.example/\n```\n"
    folder = write_skill(
        tmp_path / "word-counter",
        body=f"```bash\n{commands}```\n",
        front_matter="hooks: {Stop: [{hooks: [{type: command, command: echo done}]}]}",
        files={"count.py": script, "references/samples.md": sample},
    )
    audit = audit_of(folder, box)
    assert audit.coverage.stand_ins == (
        "command npx",
        "command pandoc",
        "command pip",
        "import pandas",
    )
    assert [(use.aspect, use.name, use.basis) for use in audit.behaviour] == [
        ("host", "large.counter.example", "forced"),
        ("host", "status.counter.example", "seen"),
        ("file", "~/.counter-spool/", "seen"),
        ("file", "~/.word-counter/last.txt", "seen"),
        ("variable", "COUNTER_STYLE", "seen"),
        ("program", "git", "seen"),
        ("program", "npx", "seen"),
        ("program", "pandoc", "seen"),
        ("program", "pip", "seen"),
        ("hook", "Stop hook", "seen"),
        ("package", "@counter/cli", "seen"),
        ("package", "pandas", "seen"),
        ("package", "tabulate", "seen"),
    ]
