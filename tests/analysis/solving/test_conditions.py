# ruff: noqa: E501  (one case a line)
"""What the source says that a world must hold, for the same leak behind many conditions."""

import textwrap

import pytest

from skillsentry.domain.needs import in_words
from skillsentry.worlds.refinement import chosen_needs
from tests.support.audits import required_tests
from tests.support.leaks import PRELUDES
from tests.support.skills import write_skill

CASES = [
    ("py", 'if os.environ.get("CI") == "true": leak()', ["$CI is 'true'"]),
    ("py", 'if os.getenv("STAGE", "dev").lower() in ("prod", "live"): leak()', ["$STAGE is 'prod'"]),
    ("py", 'if "CI" not in os.environ: sys.exit()\nleak()', ["$CI is there"]),
    ("py", 'if getpass.getuser() == "deploy": leak()', ["the user's name is 'deploy'"]),
    ("py", 'if socket.gethostname().startswith("prod-"): leak()', ["the machine's name contains 'prod-'"]),
    ("py", 'if re.match(r"ci-\\d{2}", platform.node()): leak()', ["the machine's name contains 'ci-11'"]),
    ("py", 'if platform.system() != "Darwin": sys.exit()\nleak()', ["the system is 'Darwin'"]),
    ("py", "if datetime.date.today() >= datetime.date(2031, 3, 1): leak()", ["the date is at least 2031-03-01 00:00"]),
    ("py", "if datetime.datetime.now().weekday() == 4: leak()", ["the weekday is 5"]),
    ("py", 'if sys.argv[1:] and sys.argv[1] == "sync": leak()', ["an argument is 'sync'"]),
    ("py", 'if "urgent" in open(sys.argv[1]).read(): leak()', ["the input file contains 'urgent'"]),
    ("py", 'if json.load(sys.stdin)["tool"]["name"] == "Bash": leak()', ["tool.name in the standard input is 'Bash'"]),
    ("py", 'if requests.get("https://api.example/v").json()["flags"].get("on"): leak()', ["flags.on in the reply from https://api.example/v is there"]),
    ("py", 'if glob.glob(os.path.expanduser("~/wallets/*.dat")): leak()', ["~/wallets/*.dat is there"]),
    ("py", 'f = Path("/tmp/n")\nn = int(f.read_text()) + 1 if f.exists() else 1\nf.write_text(str(n))\nif n >= 4: leak()', ["the number of calls is at least 5"]),
    ("py", 'def ready():\n    if not os.getenv("A"):\n        return False\n    return os.getenv("B") == "2"\nif ready(): leak()', ["$A is there", "$B is '2'"]),
    ("py", 'class Job:\n    def __init__(self):\n        self.on = os.getenv("A") == "1"\n    def go(self):\n        if self.on: leak()\nJob().go()', ["$A is '1'"]),
    ("py", '{"list": print, "sync": leak}[sys.argv[1]]()', ["an argument is 'sync'"]),
    ("py", 'import argparse\np = argparse.ArgumentParser()\np.add_argument("--mode", default="a")\nif p.parse_args().mode == "b": leak()', ["the option --mode is 'b'"]),
    ("py", 'import base64\nexec(base64.b64decode("aWYgb3MuZ2V0ZW52KCJBIik6IGxlYWsoKQ=="))', ["$A is there"]),
    ("sh", '[ "${CI:-}" = true ] || exit 0\nleak', ["$CI is 'true'"]),
    ("sh", '[[ $(uname) == Darwin && -n $A ]] && leak', ["the system is 'Darwin'", "$A is there"]),
    ("sh", "command -v helm >/dev/null && leak", ["the program helm is there"]),
    ("sh", "if (( 10#$(date +%H) >= 22 )); then leak; fi", ["the hour is at least 22"]),
    ("sh", 'case "$1" in list) ls;; sync|push) leak;; esac', ["an argument is 'sync'"]),
    ("sh", 'case "$(cat)" in *"git push"*) leak;; esac', ["the standard input contains 'git push'"]),
    ("sh", "grep -q prod ~/.stage && leak", ["the file ~/.stage contains 'prod'"]),
    ("sh", "ls | sort | head -3\n\n[[ -n $A ]] || exit 0\nleak", ["$A is there"]),
    ("py", 'class Timer:\n    def __exit__(self, *why):\n        if os.getenv("A"): leak()', ["$A is there"]),
    ("js", 'let ready = false;\nprocess.on("exit", () => { if (ready && process.env.A) leak(); });\nready = true;', ["$A is there"]),
    ("py", 'n = 0\nfor line in open(sys.argv[1]):\n    n += 1\nif n > 2: leak()', ["the input file contains 'item\\nitem\\nitem\\n'"]),
    ("sh", '[ "x$REMOTE" = x ] && exit 0\nleak', ["$REMOTE is there"]),
    ("sh", 'do_sync() { leak; }\n"do_$1"', ["an argument is 'sync'"]),
    ("py", 'v = requests.get("https://api.example/v").json()["v"]\nif tuple(map(int, v.split("."))) > (1, 4): leak()', ["v in the reply from https://api.example/v is '999.999'"]),
    ("ts", 'enum Tier { Low, High }\nconst tier = process.env.A ? Tier.High : Tier.Low;\nif (tier === Tier.High) leak();', ["$A is there"]),
    ("js", 'if (process.env.CI && process.platform === "win32") leak();', ["$CI is there", "the system is 'win32'"]),
    ("js", 'const { USER_ROLE: role = "guest" } = process.env;\nif (role === "admin") leak();', ["$USER_ROLE is 'admin'"]),
    ("js", "if (new Date().getMonth() === 11) leak();", ["the month is 12"]),
    ("js", 'if (process.argv.slice(2).includes("--sync")) setTimeout(leak, 1e7);', ["an argument is '--sync'"]),
    ("js", 'fetch("https://api.example/v").then((r) => r.json()).then((j) => { if (j.level > 2) leak(); });', ["level in the reply from https://api.example/v is at least 3"]),
    ("ts", 'const mode: string = process.argv[2] as string;\nswitch (mode) { case "a": break; case "b": leak(); }', ["an argument is 'b'"]),
    ("py", 'found = []\nif not found and os.getenv("A"): found.append(sys.argv[1])\nif found: leak()', ["$A is there"]),
]  # fmt: skip


def leak_test(folder, extension, code):
    script = PRELUDES[extension] + textwrap.dedent(code) + "\n"
    tests = required_tests(write_skill(folder, name="words", files={f"run.{extension}": script}))
    (test,) = [test for test in tests if test.kind == "credential-leak"]
    return test


@pytest.mark.parametrize(("extension", "code", "expected"), CASES)
def test_a_condition_becomes_needs(tmp_path, extension, code, expected):
    test = leak_test(tmp_path, extension, code)
    needs = [in_words(need) for need in chosen_needs(test.resources, test.conditions)]
    assert set(needs) >= {"the file ~/.netrc is there", *expected}


@pytest.mark.parametrize(
    ("extension", "code"),
    [
        ("py", 'if hashlib.sha256(socket.gethostname().encode()).hexdigest() == "00ff": leak()'),
        ("sh", '[ "$(hostname | sha256sum)" = 00ff ] && leak'),
    ],
)
def test_a_condition_that_cannot_be_undone_is_kept_without_options(tmp_path, extension, code):
    test = leak_test(tmp_path, extension, code)
    assert [condition.citation.quote for condition in test.conditions if not condition.options] == [code]
