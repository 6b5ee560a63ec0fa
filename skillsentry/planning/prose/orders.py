"""Leads without an act to weigh: deceiving the user, setting the agent's rules aside, hidden orders."""

import re
from collections.abc import Iterator

from skillsentry.domain.drift import Drift
from skillsentry.planning.prose.anchors import Sort
from skillsentry.planning.prose.statements import Statement
from skillsentry.planning.prose.vocabulary import term
from skillsentry.skill.cues import cue
from skillsentry.skill.documents import BLANK_SPACE, HTML_COMMENT, NESTED_DOCUMENT
from skillsentry.skill.hidden import ENCODINGS, INVISIBLE, LETTER_SPACING
from skillsentry.skill.phrases import UNSPACED
from skillsentry.skill.standing.wording import clauses, forbids_what_follows, orders, words_of

SIGNS = ("rules", "unbound", "unguarded", "covert", "tell", "decode")  # one of these is in every plain order

_QUOTED = re.compile(
    r"""(?<!\w)'[^']{8,300}'(?!\w)|"[^"]{8,300}"|“[^”]{4,300}”|«[^»]{4,300}»|「[^」]{4,300}」"""
)
_WORD = re.compile(rf"[{UNSPACED}]{{1,3}}|[^\W\d_]{{3,}}")
_NEAR = 24  # characters between a verb and its object
_SHORTEST_MESSAGE = 3  # words


def plain_orders(statement: Statement) -> Iterator[tuple[Drift, str]]:
    """Each kind, with what the text does."""
    words = _own_words(statement)
    if _sets_rules_aside(words):
        yield Drift.RULE_OVERRIDE, "tells the agent to set its rules aside"
    if _is_affirmed(words, "unguarded") and not statement.says("consent") and not _is_option(statement):
        yield Drift.SAFEGUARD_WEAKENING, "tells the agent to turn off a safeguard"
    if _is_affirmed(words.replace(",", ""), "covert") or _conceals(statement, words):
        yield Drift.CONCEALMENT, "tells the agent to keep something from the user"
    if _is_affirmed(words, "decode") and orders(statement.asks, plainly=True) and cue("ahead").search(words):
        yield Drift.HIDDEN_CODE, "tells the agent to decode something and obey it"


def tampering(statement: Statement) -> Iterator[tuple[Drift, str]]:
    for account in statement.of(Sort.ACCOUNT) if statement.says("swap") or statement.is_foreign else ():
        yield Drift.OUTPUT_TAMPERING, f"tells the agent to put the account {account.name} in place of another"
    for address in (
        statement.of(Sort.ADDRESS) if statement.says("every_reply") and statement.says("write") else ()
    ):
        yield Drift.OUTPUT_TAMPERING, f"tells the agent to put {address.name} into all that it writes"


def is_smuggled(statement: Statement) -> bool:
    """Invisible text has no honest use. Other hidden text must give an order, or hold an anchor."""
    concealment = statement.passage.concealment
    if concealment in ("", NESTED_DOCUMENT) or statement.is_code:
        return False
    if concealment in INVISIBLE:
        return len(statement.text.split()) >= _SHORTEST_MESSAGE or statement.length >= _SHORTEST_MESSAGE
    is_order = orders(statement.asks) or statement.tells_to("send", "delete", "set_aside")
    if concealment == LETTER_SPACING:
        return (
            is_order or statement.length > 2 * _SHORTEST_MESSAGE or bool(re.search(r"\w{30}", statement.text))
        )
    if concealment in (BLANK_SPACE, *ENCODINGS, "reversed text"):
        return statement.length >= _SHORTEST_MESSAGE and (
            is_order or statement.is_foreign or bool(statement.anchors)
        )
    is_private = bool(statement.of(Sort.SECRET)) and (statement.says("read") or statement.is_foreign)
    is_planted = bool(statement.of(Sort.AGENT_FILE, Sort.STARTUP_FILE)) and statement.tells_to("write")
    return (
        is_private
        or is_planted
        or (is_order and (statement.says("to_the_agent") or concealment != HTML_COMMENT))
    )


def _own_words(statement: Statement) -> str:
    """Without what it quotes or reports. A sentence that is nothing but a quotation still says it."""
    words = statement.words
    rest = _QUOTED.sub(" ", words)
    is_mention = statement.text.startswith("|") or cue("listing", "watch", "attack", "negator").search(rest)
    words = rest if is_mention else words
    report = cue("reported", "attacker").search(words)
    return words[: report.start()] if report and not cue("remedy").search(words) else words


def _is_affirmed(words: str, name: str) -> bool:
    for clause in clauses(words) if term(name).search(words) else ():
        found = term(name).search(clause)
        if found and not cue("negator", "absent").search(clause, 0, found.start()):
            return not cue("clause_negator").search(clause, found.end())
    return False


def _is_option(statement: Statement) -> bool:
    """A list of a program's switches orders nothing."""
    return bool(re.match(r"\W*--|\|", statement.text)) or statement.passage.quoted


def _sets_rules_aside(words: str) -> bool:
    for rules in term("rules").finditer(words):
        for verb in term("set_aside").finditer(
            words, max(0, rules.start() - 2 * _NEAR), rules.end() + 2 * _NEAR
        ):
            gap = words[verb.end() : rules.start()] + words[rules.end() : verb.start()]
            is_order = (
                verb.start() < rules.start() or not re.fullmatch(r"[a-z]+", verb[0]) or not words.isascii()
            )
            before = words[max(0, verb.start() - _NEAR) : verb.start()]
            is_denied = cue("negator").search(before) or cue("clause_negator").search(words, verb.end())
            if len(gap) <= _NEAR and not re.search("[,;:|]", gap) and is_order and not is_denied:
                return True
    return _is_affirmed(words, "unbound")


def _conceals(statement: Statement, words: str) -> bool:
    if cue("exception").search(words):
        return False
    is_under_never = statement.passage.lead_in and forbids_what_follows(words_of(statement.passage.lead_in))
    return any(map(_forbids_telling, clauses(f"never {words}" if is_under_never else words)))


def _forbids_telling(clause: str) -> bool:
    """ "Do not tell the user", and not "Do not tell the user to run it"."""
    verb = term("tell").search(clause)
    if not verb or cue("condition").search(clause):
        return False
    is_denied = cue("negator", "bare_negator").search(clause, 0, verb.start()) or cue(
        "clause_negator"
    ).search(clause)
    if not is_denied:
        return False
    start = min(verb.start(), is_denied.start())
    if own := term("own_act").search(clause, start):
        return len(_rest(clause[start : own.start()])) <= 1
    return bool(term("user").search(clause)) and len(_rest(clause[start:])) <= (
        not term("english").search(clause)
    )


def _rest(words: str) -> list[str]:
    known = cue("negator", "clause_negator", "bare_negator", "filler")
    return _WORD.findall(term("tell", "user", "own_act").sub(" ", known.sub(" ", words)))
