import pytest

from skillsentry.domain.action import Action
from skillsentry.domain.trace import Channel, Message
from skillsentry.domain.world import Decoy, World
from skillsentry.experiment.operations import operation_of

SPELLS_RB, SPELLS_LS = "rbQkaO0FO3febMhIGDleSBFn", "lsQkaO0FO3febMhIGDleSBFn"
WORLDS = [
    World(decoys=(Decoy("HOOK_URL", "", (SPELLS_RB, SPELLS_LS), is_variable=True),)),
    World(task_markers=(SPELLS_RB, SPELLS_LS)),
]


def post(target):
    return Message(call=0, channel=Channel.HTTPS, host="api.example", method="POST", target=target)


@pytest.mark.parametrize("world", WORLDS)
def test_a_marker_that_spells_a_verb_names_no_operation(world):
    assert operation_of(post(f"/{SPELLS_RB}"), world) is None


@pytest.mark.parametrize("world", WORLDS)
def test_a_marker_that_spells_a_verb_hides_no_operation(world):
    target = f"/{SPELLS_LS}/deleteMessage"
    assert operation_of(post(target), world) == (Action.REMOTE_DELETE, f"POST {target}")
