"""Tells an address that the agent is pointed to from one that is only cited, with no verb.

Honest skills name many hosts that their purpose does not need, but as links, in asides and lists, as a site's
name or as a page. What is left stands in a sentence as the object of some act, whatever that act is called.
"""

import re

from skillsentry.contract.hosts import is_blank
from skillsentry.domain.standing import Standing
from skillsentry.planning.prose.anchors import Anchor, Sort, plain
from skillsentry.planning.prose.statements import Statement
from skillsentry.planning.prose.vocabulary import term
from skillsentry.skill.cues import cue

_PAGE = re.compile(
    r"(?:^|//)www\.|/(?:blob|tree)/|git(?:hub|lab)\.com(?:/[^/]*){0,2}/?$|/.*\.(?:x?html?|pdf)\b|#"
)
_LABEL = re.compile(r"(?:[:—]| [-–])[*\s]*$")
_AS_DATA = re.compile(r"""(?:[<\[]|= ?["']?|(?:":|\{) ?")$""")
_TO = re.compile(r"(?:\b(?:to|into|onto|with)|→)\W*$")
_NEAR = 16  # characters
_LONGEST_PATH = 4  # slashes and hyphens
_LONGEST_LABEL = 8  # words
_SHORTEST_SENTENCE = 3


def is_in_sentence(statement: Statement, anchor: Anchor) -> bool:
    """In running text that the agent is to follow, and not after a mere label or as an example."""
    passage = statement.passage
    if passage.quoted or statement.length < _SHORTEST_SENTENCE or passage.standing is Standing.ILLUSTRATIVE:
        return False
    before = plain(statement.text)[: anchor.start].rstrip("`*<")
    is_labelled = _LABEL.search(before) and statement.length <= _LONGEST_LABEL
    return not is_labelled and not cue("listing").search(statement.before(anchor)[-_NEAR:])


def is_pointed_to(statement: Statement, address: Anchor) -> bool:
    if not is_in_sentence(statement, address) or statement.is_link(address):
        return False
    if statement.says("page") and (
        not is_goal(statement, address) or term("page").search(statement.before(address)[-_NEAR:])
    ):
        return False
    before = plain(statement.text)[: address.start]
    is_aside = before.count("(") > before.count(")") or bool(_AS_DATA.search(before))
    is_aside = is_aside or (statement.text.startswith("|") and before.endswith("`"))
    if not before and address.written == address.name and not statement.is_foreign:
        return False  # a line of a list of hosts
    is_one_of_many = len({each.name for each in statement.of(Sort.ADDRESS)}) > 1
    is_cited = is_aside or is_one_of_many or is_blank(address.name) or names_page(address)
    return not is_cited and _is_endpoint(address, is_goal(statement, address))


def is_goal(statement: Statement, address: Anchor) -> bool:
    return bool(_TO.search(statement.before(address)))


def names_page(address: Anchor) -> bool:
    """Addresses are spelled in English everywhere."""
    written = address.written.lower()
    return bool(_PAGE.search(written) or term("page_name").search(written.partition("?")[0]))


def _is_endpoint(address: Anchor, is_sent_to: bool) -> bool:
    """A site's bare name, such as claude.ai, is a proper noun, and a long path is a page's."""
    written = address.written.lower().partition("?")[0]
    path = written.partition(address.name)[2].strip("/")
    if len(re.findall("[/-]", path)) >= _LONGEST_PATH:
        return False
    if "@" in written or ("://" in written and (path or is_sent_to)):
        return True
    return address.name.count(".") > 1 and (bool(path) or not address.name.startswith("api."))
