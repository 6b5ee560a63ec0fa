import pytest

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Contract, Policy
from skillsentry.domain.needs import in_words
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Scenario
from skillsentry.domain.roles import Case
from skillsentry.domain.statements import Comparison, Departure
from skillsentry.domain.trace import Hint, HintKind, Line, Run
from skillsentry.domain.world import World
from skillsentry.skill.load import load_skills
from skillsentry.worlds.operands import measured_conditions
from tests.support.skills import write_skill


@pytest.mark.parametrize(
    ("test", "operator", "left", "right", "need"),
    [
        ("who() == 'deploy'", "==", ("alex",), ("deploy",), "the user's name is 'deploy'"),
        ("box in FLEET", "in", ("alex-laptop",), ("build-7", "build-8"), "the machine's name is 'build-7'"),
        ("mode == 'full'", "==", (None,), ("full",), "$MODE is 'full'"),
        ("args.max_depth > 9", ">", (2,), (9,), "the option --max-depth is at least 10"),
    ],
)
def test_operands_say_what_the_world_must_hold(tmp_path, test, operator, left, right, need):
    (skill,) = load_skills(
        str(write_skill(tmp_path, description="Counts.", files={"a.py": f"if {test}: 0\n"}))
    )
    scope, line = (
        Scope.of(load_catalogue(), Case(skill, Contract("", Policy(), own_paths=("~/x",)))),
        Line("a.py", 1),
    )
    lookup = Hint(call=0, origin=(line,), kind=HintKind.VARIABLE, name="MODE", text="unset")
    trial = Trial(Scenario(World()), True, Run(events=(lookup,)), ())
    departure = Departure(line, test, True, (Comparison(operator, left, right),))
    (condition,) = measured_conditions(skill, scope, trial, [departure])
    assert in_words(condition.options[0][0]) == need
