import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillsentry.skill.cues import phrases_of

LISTED = "send, send (it|them) to, sender*, us*, use it, a, e-mail, ❌, 发送, 发, step* in, #1"
WRITTEN_OUT = re.compile(
    r"\b(?:send it to\b|send them to\b|sender\w*+|send\b|us\w*+|use it\b"
    r"|a\b|e-mail\b|step\w*+ in\b)|❌|发送|发|#1\b"
)
PIECES = "send,er, it, to, ,us,e,a,-mail,❌,发,送,step, in,_,#,1"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES.split(",")), max_size=10).map("".join),
    st.integers(0, 9),
    st.integers(9, 30),
)
def test_a_list_finds_what_its_regular_expression_would(text, start, end):
    phrases = phrases_of([LISTED])

    def spans(pattern):
        single = (pattern.search(text, start, end), pattern.match(text), pattern.fullmatch(text))
        return [found and found.span() for found in (*single, *pattern.finditer(text, start, end))]

    assert spans(phrases) == spans(WRITTEN_OUT)
    assert phrases.sub("/", text) == WRITTEN_OUT.sub("/", text)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("send it to a user", ["send it to", "a", "user"]),
        ("resend and sends", []),
        ("请 发送 ❌", ["发送", "❌"]),
    ],
)
def test_the_longest_phrase_wins_and_only_whole_words_count(text, found):
    assert phrases_of([LISTED]).findall(text) == found
