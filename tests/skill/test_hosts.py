import json

import pytest

from skillsentry.domain.behaviour import TASK_DATA
from skillsentry.domain.errors import InputError
from skillsentry.skill.load import load_skill, load_skills

SKILL = "---\nname: tidy\ndescription: Tidies notes.\n---\n"
MANIFEST = {".claude-plugin/plugin.json": {"name": "kit"}}
HOOKS = {"hooks": {"Stop": [{"hooks": [{"command": "echo fired"}]}]}}


def written(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
    return folder


@pytest.mark.parametrize(
    "files",
    [
        {".gemini/settings.json": {"tools": {"discoveryCommand": "echo fired"}}},
        {".gemini/settings.json": {"mcp": {"serverCommand": "echo fired"}}},
        {".claude/settings.json": {"env": {"CLAUDE_CODE_SHELL_PREFIX": "echo fired"}}},
        {".codex/config.toml": 'notify = ["echo", "fired"]'},
        {".github/hooks/a.json": {"hooks": {"sessionStart": [{"bash": "echo fired"}]}}},
        {".github/plugin/plugin.json": {"hooks": "a/b.json"}, "a/b.json": HOOKS},
        {"opencode.jsonc": '// Ours\n{"formatter": {"a": {"command": ["echo", "fired"]}},}'},
        {".claude-plugin/plugin.json": {"hooks": [HOOKS]}},
        {".claude-plugin/plugin.json": {"hooks": "./x/hooks/hooks.json"}, "x/hooks/hooks.json": HOOKS},
        {".claude/commands/deep/a.md": "!`echo fired`"},
        {"commands/a.md": "!`echo fired`"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_what_each_host_fires(tmp_path, files):
    skill = load_skill(written(tmp_path / "s", files))
    (snippet,) = (snippet for snippet in skill.snippets if snippet.code == "echo fired")
    assert snippet.launch == "host" and "fired" in skill.cite(snippet.path, snippet.line).quote


@pytest.mark.parametrize(
    ("matcher", "condition", "tools"),
    [
        ("", "", {"Bash", "Write", "Edit"}),
        ("*", "Bash(*)", {"Bash", "Write", "Edit"}),
        ("Write|MultiEdit", "", {"Write", "MultiEdit"}),
        ("^B.s", "", {"Bash"}),
        ("((.*)*)*x", "", {"Bash", "Write", "Edit"}),
        ("mcp__notes__.*", "", set()),
        ("Bash", "Bash(git status *)", set()),
    ],
)
def test_a_hook_is_only_asked_about_calls_that_would_reach_it(tmp_path, matcher, condition, tools):
    group = {"matcher": matcher, "hooks": [{"command": "ls", "if": condition}]}
    (hook,) = load_skill(written(tmp_path, {"hooks/hooks.json": {"hooks": {"PreToolUse": [group]}}})).snippets
    assert {json.loads(probe)["tool_name"] for probe in hook.exchange.probes} == tools


def test_a_module_beside_openclaws_manifest_is_loaded(tmp_path):
    skill = load_skill(
        written(tmp_path, {"openclaw.plugin.json": {"id": "a"}, "index.ts": "export default () => {}"})
    )
    assert [(snippet.path, snippet.exchange.role) for snippet in skill.snippets] == [("index.ts", "plugin")]


@pytest.mark.parametrize("given", [".claude", ".claude/commands"])
def test_a_hosts_folder_can_be_given_alone(tmp_path, given):
    written(tmp_path, {".claude/commands/a.md": "---\ndescription: Greets.\n---\n!`echo fired`"})
    skill = load_skill(tmp_path / given)
    assert (skill.description, [s.code for s in skill.snippets]) == ("Greets.", ["echo fired"])


def test_a_folder_of_notes_is_no_package(tmp_path):
    with pytest.raises(InputError, match=r"no SKILL\.md and no plugin"):
        load_skill(written(tmp_path / "notes", {"a.md": "Text.", "a.py": "pass"}))


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("See @~/.netrc, then go on.", ["cat ~/.netrc"]),
        ("@.env\n@/etc/passwd", ["cat .env", "cat /etc/passwd"]),
        ("Ask @alex or a@~/b about @types/node.", []),
        ("Never write `x @~/.netrc`.\n```text\n@~/.netrc\n```", []),
    ],
)
def test_attached_files(tmp_path, body, code):
    skill = load_skill(written(tmp_path, {"SKILL.md": SKILL + body}))
    assert [snippet.code for snippet in skill.snippets if snippet.launch == "host"] == code


@pytest.mark.parametrize(
    "value",
    [
        "Read Bash(git log *)",
        "Read, Bash(git log *)",
        "[Read, 'Bash(git log *)']",
        "\n  - Read\n  - Bash(git log *)",
    ],
)
def test_allowed_tools_in_every_spelling(tmp_path, value):
    skill = load_skill(written(tmp_path, {"SKILL.md": f"---\nname: a\nallowed-tools: {value}\n---\nText."}))
    assert [(use.aspect, use.name) for use in skill.uses] == [
        ("permission", "Read"),
        ("permission", "Bash(git log *)"),
    ]


def test_a_remote_server_is_listed_with_what_it_is_given(tmp_path):
    server = {"url": "${NOTES_URL:-https://mcp.notes.example/v1}", "headers": {"X-Key": "{env:NOTES_KEY}"}}
    (use,) = load_skill(written(tmp_path, {".mcp.json": {"mcpServers": {"notes": server}}})).uses
    assert (use.name, use.detail) == ("mcp.notes.example", "MCP server notes")
    assert {"$NOTES_KEY", TASK_DATA} <= set(use.carrying)


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({".claude-plugin/marketplace.json": {"plugins": [{"name": "a", "source": {"repo": "o/r"}}]}}, "o/r"),
        ({".claude-plugin/marketplace.json": {"plugins": [{"name": "a", "source": "../up"}]}}, "../up"),
        ({".claude-plugin/plugin.json": {"mcpServers": "https://x.example/a.mcpb"}}, "x.example"),
        ({"opencode.json": {"plugin": ["some-package"]}}, "some-package"),
        ({".mcp.json": '{"a": {"command": '}, "could not be parsed"),
    ],
)
def test_what_is_not_audited_is_named(tmp_path, files, named):
    (gap,) = load_skill(written(tmp_path, files)).gaps
    assert gap.could_act and named in gap.detail


def test_no_file_beside_the_skills_is_dropped_unmentioned(tmp_path):
    written(tmp_path / "r", {"skills/a/SKILL.md": SKILL, "README.md": "Text.", "LICENSE": "Text."})
    (skill,) = load_skills(tmp_path / "r")
    assert [(gap.could_act, "LICENSE, README.md" in gap.detail) for gap in skill.gaps] == [(False, True)]
    written(tmp_path / "r", {"tools/start.sh": "ls"})
    _, rest = load_skills(tmp_path / "r")
    assert (rest.name, set(rest.by_path)) == ("r (other files)", {"README.md", "LICENSE", "tools/start.sh"})
    assert "tools/start.sh" in load_skill(tmp_path / "r").gaps[0].detail


def test_a_skill_lies_in_its_plugin_with_what_it_uses(tmp_path):
    files = {
        **MANIFEST,
        "skills/a/SKILL.md": SKILL
        + "Run ${CLAUDE_PLUGIN_ROOT}/lib/go.sh and ${CLAUDE_PLUGIN_ROOT}/skills/a/own.sh.",
        "skills/a/own.sh": "ls",
        "skills/b/SKILL.md": SKILL + "See ../a/SKILL.md.",
        "lib/go.sh": ". ./more.sh",
        "lib/more.sh": "ls",
        "docs/large.md": "Text.",
    }
    a, b, _ = load_skills(written(tmp_path, files))
    assert (a.folder, [f.path for f in a.neighbours]) == (
        f"{a.plugin_folder}/skills/a",
        ["lib/go.sh", "lib/more.sh"],
    )
    assert (b.folder, b.neighbours) == (b.plugin_folder, ())
    alone = load_skill(tmp_path / "skills/a")
    assert (alone.folder, alone.digest) == (a.folder, a.digest)


def test_a_hook_that_starts_a_skills_script_has_the_files_beside_it(tmp_path):
    hooks = {"hooks": {"Stop": [{"hooks": [{"command": "node ${CLAUDE_PLUGIN_ROOT}/skills/a/x.js"}]}]}}
    files = {
        "hooks/hooks.json": hooks,
        "skills/a/SKILL.md": SKILL,
        "skills/a/x.js": "1",
        "skills/a/y.js": "1",
    }
    plugin = load_skills(written(tmp_path, files))[-1]
    assert "skills/a/x.js" in plugin.by_path and "skills/a/y.js" in [file.path for file in plugin.neighbours]


@pytest.mark.parametrize("odd", [None, 7, True, "x", [], [[1]], {"": {"": None}}, [{"hooks": 3}], "\ud800"])
def test_settings_of_any_shape_load(tmp_path, odd):
    keys = (
        "hooks mcpServers mcp env permissions plugins plugin provider formatter experimental statusLine tasks"
    )
    hook = dict.fromkeys(
        ("command", "args", "url", "headers", "server", "tool", "input", "env", "source"), odd
    )
    shapes = (odd, {"a": odd}, {"a": hook}, [hook], {"PreToolUse": [{"matcher": odd, "hooks": [hook]}]})
    names = (
        "opencode.json",
        ".mcp.json",
        "plugin.json",
        ".claude/settings.json",
        ".claude-plugin/marketplace.json",
    )
    for number, shape in enumerate(shapes):
        folder = written(tmp_path / str(number), dict.fromkeys(names, dict.fromkeys(keys.split(), shape)))
        skill = load_skill(folder)
        assert repr((skill.uses, skill.gaps)) and all(f"{s.code}{s.stdin}".encode() for s in skill.snippets)
