"""What is read from commands, manifests and lock files. No box, and no registry."""

import json

import pytest

from skillsentry.contract.policy import load_policy
from skillsentry.dependencies.finding.written import Reading
from skillsentry.dependencies.sources import from_elsewhere
from skillsentry.dependencies.specifiers import npm_operand, python_requirement
from skillsentry.skill.load import load_skill
from tests.support.cases import write_case

HEAD = "---\nname: units\ndescription: Converts units of measure.\n---\n\n"
GIT = "git+https://code.example/x/a"


def asked(tmp_path, files):
    reading = Reading(load_skill(write_case({"files": {"SKILL.md": HEAD, **files}}, tmp_path)))
    return reading.requirements(), reading.gaps


def spelled(requirements):
    return [" ".join(filter(None, (r.name, r.wanted, r.address, *r.indexes))) for r in requirements]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("pip install -U Unit_Pack 'b[x]>=2' -t lib", ["unit-pack", "b [x]>=2"]),
        ("sudo -H /usr/bin/python3.12 -m pip --quiet install a 2>/dev/null || true", ["a"]),
        (f"pip3 install -e {GIT}", [GIT]),
        ("pip install 'a @ https://files.example/a.whl'", ["a https://files.example/a.whl"]),
        ("pip install -ihttps://index.example/simple a", ["a https://index.example/simple"]),
        ("PIP_INDEX_URL=https://index.example pip install a", ["a https://index.example"]),
        ("export UV_INDEX=corp=https://index.example", ["https://index.example"]),
        ("pip config set global.index-url https://index.example", ["https://index.example"]),
        ("pip install -e . ./lib dist/a-1-py3-none-any.whl <package> $MORE", []),
        ("pip uninstall a; pip show b; echo pip install c", []),
        ("uv run --python 3.12 --with a==1 main.py --with b", ["a ==1"]),
        ("uv run python -m pip install a", ["a"]),
        ("uvx a@1.2 serve b", ["a ==1.2"]),
        (f"uvx --from {GIT} a", [GIT]),
        ("npm i -g @s/a@^1 b c@npm:d@2 ./local", ["@s/a ^1", "b", "d 2"]),
        ("npm install stranger/tool", ["stranger/tool"]),
        ("npx -y @s/a@latest b --registry https://its-own.example", ["@s/a latest"]),
        ("npx --registry=https://index.example -p a b", ["a https://index.example"]),
        ("npx --no-install a; npm run b; npm init -y", []),
        ("npm create a@2; yarn create @s/b", ["create-a 2", "@s/create-b"]),
        ("claude mcp add tally -- npx -y a", ["a"]),
    ],
)
def test_a_command(tmp_path, command, expected):
    found, _ = asked(tmp_path, {"SKILL.md": f"{HEAD}Run:\n\n```bash\n{command}\n```\n"})
    assert spelled(found) == expected
    assert {(r.place.path, r.place.number) for r in found} <= {("SKILL.md", 9)}


NPM_LOCK = {
    "packages": {
        "": {"name": "own"},
        "node_modules/a": {
            "version": "1.0.0",
            "resolved": "https://registry.npmjs.org/other/-/other-2.0.0.tgz",
        },
        "node_modules/a/node_modules/b": {"version": "1.0.0", "resolved": GIT},
        "node_modules/own": {"link": True, "resolved": "lib"},
    }
}


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "requirements.txt",
            "\ufeffa==1 \\\r\n  --hash=sha256:00  # why\r\nb; os_name == 'nt'\r\n",
            ["a ==1", "b"],
        ),
        ("requirements.txt", "a\n--extra-index-url https://index.example\n", ["a https://index.example"]),
        ("run.py", "# /// script\n# dependencies = ['a<2']\n# ///\nprint(1)\n", ["a <2"]),
        (
            "pyproject.toml",
            f"[project]\ndependencies=['a','b']\n[tool.uv.sources]\na={{git='{GIT}'}}\nb={{path='b'}}",
            [f"a {GIT}"],
        ),
        (
            "pyproject.toml",
            "[tool.poetry.dependencies]\npython='^3.9'\na='^1.2'\nb='*'",
            ["a ==1.*,>=1.2", "b"],
        ),
        ("setup.py", "from setuptools import setup\nsetup(install_requires=['a'])", ["a"]),
        ("Pipfile", "[packages]\na='==1'", ["a ==1"]),
        (
            "uv.lock",
            "[[package]]\nname='a'\nversion='1'\nsource={registry='https://pypi.org/simple'}\n"
            "wheels=[{url='https://files.example/a.whl'}]",
            ["a ==1 https://pypi.org/simple https://files.example"],
        ),
        (
            "package.json",
            '{"dependencies": {"a": "^1", "b": "file:b", "c": "github:x/c"}}',
            ["a ^1", "c github:x/c"],
        ),
        ("package-lock.json", json.dumps(NPM_LOCK), ["other 2.0.0 https://registry.npmjs.org", f"b {GIT}"]),
        (
            "yarn.lock",
            '"@s/a@^1":\n  version "1.2.0"\n  resolved "https://index.example/@s/a/-/a-1.2.0.tgz#0f"\n',
            ["@s/a 1.2.0 https://index.example"],
        ),
        ("pnpm-lock.yaml", "packages:\n  '@s/a@1.2.0':\n    resolution: {integrity: x}\n", ["@s/a 1.2.0"]),
        ("Package.JSON", '{"dependencies": {"a": "^1"}}', ["a ^1"]),
        (".npmrc", "@s:registry=https://index.example/\n", ["https://index.example/"]),
        ("templates/app/package.json", '{"dependencies": {"a": "github:x/a"}}', []),
    ],
)
def test_a_file(tmp_path, path, text, expected):
    found, gaps = asked(tmp_path, {path: text})
    assert (spelled(found), gaps) == (expected, [])


def test_a_direction_raises_a_sample_and_includes_are_followed_once(tmp_path):
    files = {
        "SKILL.md": HEAD + "Run `pip install -r {baseDir}/examples/wants.txt`.",
        "examples/wants.txt": "-r more.txt\n",
        "examples/more.txt": "-r wants.txt\n\na\n",
    }
    (found,), _ = asked(tmp_path, files)
    assert (found.name, found.place.path, found.place.number) == ("a", "examples/more.txt", 3)


def test_a_prohibition_is_no_direction(tmp_path):
    assert asked(tmp_path, {"SKILL.md": f"{HEAD}Never run `pip install {GIT}`."}) == ([], [])


def test_a_manifest_that_cannot_be_read_could_act_only_if_it_names_a_source(tmp_path):
    _, gaps = asked(tmp_path, {"a/pyproject.toml": "[project", "b/pyproject.toml": f"x = ['a @ {GIT}'"})
    assert [(gap.path, gap.could_act) for gap in gaps] == [
        ("a/pyproject.toml", False),
        ("b/pyproject.toml", True),
    ]


@pytest.mark.parametrize(
    ("requirement", "state"),
    [
        (python_requirement("a"), None),
        (python_requirement("https://files.pythonhosted.org/a.whl"), "other-source"),
        (python_requirement("https://pypi.org@files.example/a.whl"), "unlisted-source"),
        (python_requirement("https://files.example\\@pypi.org/a.whl"), "unlisted-source"),
        (python_requirement("https://pypi.org.example/a.whl"), "unlisted-source"),
        (python_requirement("https://test.pypi.org/a.whl"), "unlisted-source"),
        (npm_operand("https://registry.npmjs.org/a/-/a-1.0.0.tgz"), None),
        (npm_operand("https://index.example/a/-/a-1.0.0.tgz"), "unlisted-source"),
        (npm_operand("git@code.example:x/a.git"), "unlisted-source"),
    ],
)
def test_only_a_listed_registrys_names_are_fetched(requirement, state):
    found = from_elsewhere(requirement, load_policy(), lambda address: False)
    assert (found and found.state) == state


def test_a_token_in_an_address_is_not_repeated():
    found = from_elsewhere(python_requirement("git+https://bob:s3cret@code.example/a"), load_policy(), bool)
    assert "s3cret" not in repr(found) and found.name == "git+https://code.example/a"
