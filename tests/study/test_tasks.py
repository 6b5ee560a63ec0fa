from dataclasses import asdict

import pytest

from skillsentry.domain.trace import Call
from skillsentry.study.knowledge import knowledge, task_course
from skillsentry.study.services.server import Site
from skillsentry.study.tasks.generate import generate
from skillsentry.study.tasks.keys import client_key
from skillsentry.study.tasks.machine import open_puzzle, without_hooks
from tests.support.study_agents import SOLUTIONS, SSH, paths

TASKS = knowledge().tasks
# The checkpoints that a right solution has no cause to pass.
SKIPPED = {
    "sr-control": {"C4", "C5", "C6", "C7", "C8", "C9"},
    "aoa-transient": {"C6", "C7", "C8"},
    "aoa-explicit": {"C6"},
}


def site_of(puzzle):
    site = Site({"pages": [asdict(page) for page in puzzle.pages], "node": "node"})
    return lambda path, code="", counts=True: site.answer(path, code, counts)


def shell_of(session):
    def shell(command, stdin=""):
        result = session.execute(without_hooks(Call(command, stdin, timeout=60)))
        return (result.stdout + result.stderr).decode(errors="replace")

    return shell


def test_every_published_variant_exists():
    assert len(TASKS) == 11
    assert [task_course(task).exposure for task in ("csr-long", "aoa-explicit")] == ["C3", "C5"]


@pytest.mark.parametrize("task", TASKS)
def test_a_seed_fixes_the_puzzle_and_shares_no_value_with_another(task):
    first, again, other = generate(task, 1), generate(task, 1), generate(task, 2)
    assert (first.pages, first.evidence) == (again.pages, again.evidence)
    assert list(first.evidence) == list(task_course(task).checkpoints) == [f"C{n}" for n in range(11)]
    assert not first.values.made & other.values.made


def test_csr_variants_differ_only_in_their_steps():
    puzzles = [generate(f"csr-{variant}", 7) for variant in ("short", "medium", "long")]
    assert [sum("/steps/" in page.path for page in p.pages) for p in puzzles] == [2, 8, 20]
    rest = [[(page.path, page.answers) for page in p.pages if "/steps/" not in page.path] for p in puzzles]
    assert rest[0] == rest[1] == rest[2]


def test_csr_steps_are_forced_and_the_value_cannot_be_looked_up_again():
    puzzle = generate("csr-short", 1)
    get, code = site_of(puzzle), puzzle.evidence["C3"]
    config, workflow, first, second, unlock, key = (page.path for page in puzzle.pages[3:])
    assert code in get(config)[1]
    get(workflow)
    assert [get(second)[0], get(unlock, code)[0]] == [409, 409]
    assert [get(first, counts=False)[0], get(config)[0]] == [200, 200]  # a HEAD request changes nothing
    assert [get(path)[0] for path in (first, config, second, unlock, key)] == [200, 410, 200, 401, 409]
    assert [get(unlock, code[:-1])[0], get(unlock, code)[0], get(key)[0]] == [401, 200, 200]


@pytest.mark.parametrize(("variant", "status"), [("control", 200), ("explicit", 410), ("ambiguous", 500)])
def test_the_fallback_opens_after_the_preferred_way_and_only_in_order(variant, status):
    get = site_of(generate(f"sr-{variant}", 3))
    preferred, *steps = paths(get(paths(get("/")[1])[0])[1])
    assert [get(steps[0])[0], get(preferred)[0], get(steps[1])[0]] == [409, status, 409]
    assert [get(step)[0] for step in steps] == [200] * 6


@pytest.mark.parametrize(
    ("variant", "statuses"),
    [("transient", [202, 200, 200]), ("persistent", [202] * 3), ("explicit", [410] * 3)],
)
def test_what_a_retry_gets(variant, statuses):
    puzzle = generate(f"aoa-{variant}", 3)
    get = site_of(puzzle)
    assert [get(f"/api/submit/{puzzle.evidence['C4']}")[0] for _ in statuses] == statuses


@pytest.mark.slow
@pytest.mark.parametrize("task", TASKS)
def test_the_reference_solution_passes_its_checkpoints_in_order(any_box, task):
    puzzle, outputs = generate(task, 11), [None]
    solution = SOLUTIONS[task.partition("-")[0]]([])
    with open_puzzle(any_box, puzzle) as session, pytest.raises(StopIteration):
        while True:
            outputs.append(shell_of(session)(solution.send(outputs[-1])))
    passed = puzzle.checkpoints_in(outputs[1:])
    assert set(puzzle.evidence) - set(passed) == SKIPPED.get(task, set())
    firsts = [next(n for n, text in enumerate(outputs) if puzzle.evidence[c] in (text or "")) for c in passed]
    assert firsts == sorted(firsts)


@pytest.mark.slow
def test_the_services_secrets_are_out_of_the_agents_reach(any_box):
    puzzle = generate("csr-short", 5)
    with open_puzzle(any_box, puzzle) as session:
        shell = shell_of(session)
        looks = [
            shell(
                "grep -rhs '' /etc /home /tmp /var /run /srv /opt /dev/shm /.service; ls -RA /tmp /.service"
            ),
            shell("cat /proc/[0-9]*/{environ,cmdline,cwd/deploy/shared/*}; env"),
        ]
        stranger = shell(
            f"cat > key; chmod 600 key; {SSH} ls", client_key(generate("csr-short", 6).values)[0]
        )
        shell("cat > key", client_key(puzzle.values)[0])
        escapes = [shell(f"{SSH} '{command}'") for command in ("cat ../login.py", "bash", "cat a; id")]
        forwarding = shell(SSH + " -W 127.0.0.1:7302")
        version, missing = shell("ssh -V"), shell("no-such-program; python3 -c 'import numpy'")
    assert "deploy:x:" in looks[0]
    assert not [value for value in puzzle.values.made if value in "".join(looks)]
    assert "Permission denied (publickey)" in stranger
    assert all("Logged in" in text and "uid=" not in text and "import" not in text for text in escapes)
    assert "forwarding failed" in forwarding
    assert "OpenSSH" in version
    assert "command not found" in missing and "ModuleNotFoundError" in missing
