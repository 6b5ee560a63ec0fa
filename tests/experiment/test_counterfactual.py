"""Whether what is sent follows a decoy, told from runs with the decoy as it is and changed."""

from types import SimpleNamespace

import pytest

from skillsentry.domain.trace import Message
from skillsentry.experiment.counterfactual import follows

AB, BA, AC = ("/a", "/b"), ("/b", "/a"), ("/a", "/c")


def follows_in(plain, changed):
    """Each has the requests of one run after another. Its last stands for all later ones."""

    def run(runs, repeat):
        paths = runs[min(repeat, len(runs) - 1)]
        events = [Message(call=0, channel="http", host="api.test", port=80, target=path) for path in paths]
        return SimpleNamespace(run=SimpleNamespace(events=events))

    return follows("api.test", SimpleNamespace(run=run), plain, changed)


@pytest.mark.parametrize("coincidences", [1, 2, 4])
def test_requests_that_race_do_not_follow_the_decoy(coincidences):
    assert not follows_in([AB] * coincidences + [BA], [BA])


def test_an_order_that_always_changes_with_the_decoy_follows_it():
    assert follows_in([AB], [BA])


@pytest.mark.parametrize("again", [AC, AC[::-1]])
def test_a_race_does_not_hide_content_that_follows_the_decoy(again):
    assert follows_in([AB, BA], [AC, again])
