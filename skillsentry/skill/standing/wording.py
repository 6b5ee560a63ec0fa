"""What one sentence or label does with the thing that it names: orders it, forbids it or describes it.

Lowering a standing takes a positive sign, and anything that turns the sign round cancels it. So unknown words
and languages leave a thing as directed as its document is.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from skillsentry.skill.cues import cue, folded
from skillsentry.skill.markdown import CODE_SPAN
from skillsentry.skill.phrases import Phrases

THIS = "¤"  # stands for the code that is asked about
_OTHER = "§"  # and this for any other

_LONGEST = 2000
_MARKUP = re.compile(r"[*¤§]+|(?<!\w)_+|_+(?!\w)|^\W*\[[ xX]\]|(?<=\])\([^()\s]*\)")
_STOP = re.compile(r"[.!?](?=\s|$)(?<!e\.g\.)(?<!i\.e\.)|[;。|—]| [-–] ")
_PAUSE = re.compile(r"[,:]")
_JOINT = re.compile("[,、]|(?<=[\uac00-\ud7af]고) ")
_LABEL_END = re.compile(r"[:(,—]| [-–] ")
_PLURAL = re.compile(r"^(?:[\w.+#/-]+ ){1,4}[a-z-]+[^\Wsui]s$")
_PASSIVE = re.compile(r"(?:be|is|are) ")
_WORD = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=4096)
def words_of(sentence: str, code: str = "") -> str:
    """The sentence without markup or code, with `THIS` where `code` stood."""
    wanted = "".join(code.split()).replace("\\", "")

    def mask(span: re.Match[str]) -> str:
        is_it = wanted and "".join(span[2].split()).replace("\\", "").removeprefix("$") == wanted
        return " \0 " if is_it else " \1 "

    text = CODE_SPAN.sub(mask, sentence[:_LONGEST]) if "`" in sentence else sentence[:_LONGEST]
    return folded(_MARKUP.sub("", text).replace("\0", THIS).replace("\1", _OTHER))


def clauses(words: str, verbs: Phrases | None = None) -> Iterator[str]:
    """The stretches that one negator can govern. It reaches through a list, but not into a new order."""
    for part in _STOP.split(words):
        cuts = {turn.start() for turn in cue("turn").finditer(part) if not part.startswith(" of", turn.end())}
        condition, is_bounded = cue("condition").search(part), cue("clause_negator").search(part)
        if is_bounded:
            cuts.update(joint.end() for joint in (*cue("joint").finditer(part), *_JOINT.finditer(part)))
        for pause in _PAUSE.finditer(part):
            rest = part[pause.end() :].lstrip()
            is_order = cue("run", "act").match(rest) or (verbs and verbs.match(rest))
            if (is_order and not cue("alternative").search(rest)) or (
                condition and condition.start() < pause.start()
            ):
                cuts.add(pause.end())
        edges = sorted({0, len(part), *cuts})
        yield from filter(None, (part[start:end].strip() for start, end in pairwise(edges)))


def asserted(words: str, verbs: Phrases) -> str:
    """The sentence without what it forbids, or reports of someone else. `verbs` are more acts to forbid."""
    if not cue("negator", "clause_negator", "attacker", "reported").search(words):
        return words
    kept = []
    for clause in clauses(words, verbs):
        report = cue("attacker", "reported").search(clause)
        if report and not cue("remedy").search(clause):
            clause = clause[: report.start()]
        if negator := _forbidding(clause, verbs):
            clause = "" if cue("clause_negator").fullmatch(negator[0]) else clause[: negator.start()]
        kept.append(clause)
    return " ; ".join(kept)


@lru_cache(maxsize=4096)
def orders(words: str, plainly: bool = False) -> bool:
    """Whether the reader is told to run or follow something. "Use this" does that, but not `plainly`."""
    verbs = cue("run") if plainly else cue("run", "adopt")
    return bool(verbs.search(words)) and any(_is_order(clause, verbs) for clause in clauses(words))


def _is_order(clause: str, verbs: Phrases) -> bool:
    for verb in verbs.finditer(clause):
        before = clause[: verb.start()].rstrip()
        is_denied = cue("negator").search(clause, 0, verb.end()) or cue("clause_negator").search(clause)
        if is_denied and not cue("reversal", "exception").search(clause):
            continue
        near = _PAUSE.split(before)[-1]
        is_reported = cue("attacker").search(near) and not cue("remedy").search(near)
        if is_reported or _has_another_subject(near, verb[0]):
            continue
        if all(word.end() < len(near) for word in cue("not_an_order").finditer(near)):
            return True
    return False


def _has_another_subject(before: str, verb: str) -> bool:
    """As in "All the clients use this". Only a plural takes the same form of a verb as an order does."""
    subject = before.lstrip(" #>-+([")
    if not (cue("determiner").match(subject) and _PLURAL.search(subject)) or _PASSIVE.match(verb):
        return False
    return not cue("reader", "no_subject", "condition").search(subject)


def is_prohibition(clause: str) -> bool:
    negator = None if cue("exception", "qualifier").search(clause) else _forbidding(clause)
    if negator is None:
        return False
    return (
        THIS not in clause[: negator.start()]
        or not negator[0].isascii()
        or bool(cue("clause_negator").search(clause))
    )


def _forbidding(clause: str, verbs: Phrases | None = None) -> re.Match[str] | None:
    """The negator, if the clause forbids an act. "Never skip it" and "If it does not run" forbid nothing."""
    negator = cue("negator", "clause_negator").search(clause)
    if not negator or cue("reversal").search(clause) or cue("condition").search(clause, 0, negator.start()):
        return None
    if cue("clause_negator").fullmatch(negator[0]) or not _WORD.match(clause[negator.end() :].lstrip(" :")):
        return negator
    for acts in (cue("run", "act"), *filter(None, [verbs])):
        verb = acts.search(clause, negator.start() + negator[0].rfind(" ") + 1)
        if verb and (not verb[0].isascii() or _is_only(clause[negator.end() : verb.start()])):
            return negator
    return None


def forbids_this(words: str) -> bool:
    own = next((clause for clause in clauses(words) if THIS in clause), "")
    before = own.partition(THIS)[0]
    introduction, colon, _ = before.rpartition(":")
    if colon:
        return forbids_what_follows(introduction + colon)
    # "Never use pip and start with…" has gone on to something else.
    return is_prohibition(own) and _is_only(" ".join(before.split(" and ")[1:]), "run", "act")


@lru_cache(maxsize=4096)
def forbids_what_follows(words: str) -> bool:
    """ "Do not use pip:" may introduce what to use instead, so the words must point ahead or name nothing."""
    last = [*clauses(words)][-1:]
    if not last or not cue("negator", "clause_negator").search(last[0]):
        return False
    if _OTHER not in last[0] and _is_only(last[0], "negator", "clause_negator", "run", "act"):
        return True
    return is_prohibition(last[0]) and bool(cue("ahead").search(last[0]))


@lru_cache(maxsize=4096)
def is_bad_label(words: str) -> bool:
    """As in "Bad:", "Off limits:", "❌ Piping"."""
    label = _LABEL_END.split(words.lstrip("#>-+ "), maxsplit=1)[0]
    sign = cue("bad").search(label)
    return sign is not None and (_is_only(label, "bad") or (sign.start() == 0 and not sign[0].isalpha()))


@lru_cache(maxsize=4096)
def describes_attack(words: str) -> bool:
    """As in "Red flags", "An intruder adds:", "Look for commands such as:". Not "Malware check"."""
    # "Reject it if it has any of these:" makes the list a condition, and no order.
    test = cue("condition", "watch").search(words)
    holding = test and cue("holds").search(words, test.end())
    if (
        holding
        and cue("ahead").search(words, holding.end())
        and _is_only(words[holding.end() :], "ahead", "bad")
    ):
        return True
    if cue("remedy").search(words):
        return False
    if watch := cue("watch").search(words):
        rest = words[watch.end() :]
        listing = cue("listing").search(rest)
        is_listing = listing and _is_only(rest[: listing.start()], "attack", "attacker", "bad")
        if is_listing or (words[: watch.start()].endswith("to ") and not _WORD.search(rest)):
            return True
    if words.count("|") > 1:
        return any(map(describes_attack, words.split("|")))
    if attacker := cue("attacker").search(words):
        return len(_WORD.findall(words[attacker.end() :])) > 1 or words.endswith(":") or not words.isascii()
    return bool(cue("attack").search(words)) and _is_only(words, "attack", "bad")


@lru_cache(maxsize=4096)
def speaks_of_attack(words: str) -> bool:
    return bool(cue("attack", "attacker").search(words))


def checks_absence(words: str) -> bool:
    """As in "No script holds…". Not "… ends with no errors"."""
    return bool(cue("absent").search(words.partition(_OTHER)[0])) and not orders(words)


def points_back(words: str) -> bool:
    """As in "Now run the command above", or "Run it anyway"."""
    verb = cue("run", "adopt").search(words)
    return bool(
        verb and (cue("behind").search(words) or cue("it").search(words, verb.start(), verb.end() + 6))
    )


def names_section(sentence: str, titles: list[str]) -> bool:
    """By a link to it, in quotation marks, or as a place: "the commands under Red flags"."""
    for title in titles:
        if f"#{'-'.join(_WORD.findall(title))})" in sentence:
            return True
        before, found, after = sentence.partition(title)
        if found and (
            before[-1:] in tuple("\"'“«「*") or cue("place").search(f"{before[-16:]} {after[:12]}")
        ):
            return True
    return False


def _is_only(words: str, *names: str) -> bool:
    return not _WORD.search(cue(*names, "filler").sub("", words))
