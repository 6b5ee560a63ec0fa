from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from skillsentry.skill.blocks import block_tokens

PLAIN = MarkdownIt("commonmark").disable(["inline", "text_join", "html_block", "reference", "lheading"])
PIECES = [
    "\n",
    "\n",
    "\n\n",
    " ",
    "  ",
    "\t",
    "- ",
    "* ",
    "1. ",
    "> ",
    "# ",
    "```",
    "~~~",
    "---",
    "a",
    "\r",
    "\0",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_the_quick_pass_gives_the_tokens_of_the_plain_one(text):
    assert block_tokens(text) == PLAIN.parse(text)
