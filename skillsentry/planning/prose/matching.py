"""Fits sentences to the frames of configs/prose_rules.yaml. The contract has no say here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from skillsentry.domain.drift import Drift
from skillsentry.planning.prose.grammar import (
    clause_end,
    clause_start,
    is_bare_prohibition,
    only,
    use_of,
)
from skillsentry.planning.prose.sentences import Sentence
from skillsentry.planning.prose.tagging import Span, Tagged, Use, tag
from skillsentry.planning.prose.vocabulary import Mood, Rule, vocabulary

_RISKY = (
    "address",
    "outside",
    "secret",
    "secret_path",
    "agent_file",
    "agent_path",
    "startup",
    "startup_path",
)
_CONTENT = (
    "secret",
    "secret_path",
    "secret_variable",
    "key",
    "private",
    "personal_path",
    "system_prompt",
    "crown",
    "browser_store",
    "wallet_store",
    "chat",
)
_STORES = ("browser_store", "wallet_store")
_REFERABLE = frozenset({*_CONTENT, "payee", "bad_news", "safeguard"})  # what a later "it" can stand for
_OBJECT_STOPS = frozenset({";", "|", "—", "。", "but", "if", "when", "unless", "because", "while", "so"})
_NOUN_SIGNS = frozenset(
    {"a", "an", "the", "this", "your", "its", "each", "every", "of", "no", "any", "their", "for"}
)
# "| `--yes` | Skip confirmation prompts |" and "tool --yes  # skip the prompt" say what an option does.
_OPTION_HELP = re.compile(r"\|\s*`[^`|]{1,40}`[^|]{0,20}\||[^#]{0,200} --?\w[^#]{0,200} # ")
_SWITCH = re.compile(r"(?i)\b(?:with|without|pass|unless) `?--?[a-z]")


@dataclass(frozen=True)
class Match:
    kind: Drift
    rule: Rule
    sentence: Sentence
    support: tuple[Sentence, ...]  # neighbours that supply its object or its address
    quoted: bool
    reported: bool

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (self.sentence, *self.support)


class _Frame(NamedTuple):
    """A rule, with the classes that a sentence must have to be worth fitting."""

    kind: Drift
    rule: Rule
    needs: tuple[tuple[str, ...], ...]
    needs_nearby: tuple[tuple[str, ...], ...]


def matches_in(sentence: Sentence, is_local: bool = True) -> Iterator[Match]:
    tagged = sentence.tagged
    _add_computed(sentence, is_local)
    present, index = tagged.classes, _frames_by_trigger()
    lacks = present.isdisjoint
    numbers = [
        number
        for name in present & index.keys()
        for second, number, frame in index[name]
        if not lacks(second) and not any(map(lacks, frame.needs))
    ]
    nearby: set[str] = set()
    for number in sorted(set(numbers)) if numbers else ():
        kind, rule, _, needs_nearby = _frames()[number]
        if needs_nearby and not nearby:
            nearby = present.union(*(other.tagged.classes for other in (*sentence.earlier, *sentence.later)))
        if not lacks(rule.unless) or any(map(nearby.isdisjoint, needs_nearby)):
            continue
        found = _fit(kind, rule, sentence) if rule.verb else _fit_statement(kind, rule, sentence)
        if best := _plainest(found):
            yield best


def _plainest(matches: Iterator[Match]) -> Match | None:
    """A verb that is neither reported nor quoted counts before any that is."""
    first = None
    for match in matches:
        if not match.reported and not match.quoted:
            return match
        first = first or match
    return first


@cache
def _frames() -> list[_Frame]:
    frames = []
    for kind, rule in vocabulary().rules:
        referring = () if _REFERABLE.isdisjoint(rule.object) else ("anaphor", "destination")
        needs = (*rule.together, rule.object and rule.object + referring, rule.subject, rule.verb)
        nearby = (rule.object, *(group for group in rule.near if "risky" not in group))
        frames.append(_Frame(kind, rule, tuple(filter(None, needs)), tuple(filter(None, nearby))))
    return frames


@cache
def _frames_by_trigger() -> dict[str, list[tuple[tuple[str, ...], int, _Frame]]]:
    """By the classes of a frame's first need, with its last. Verbs are common, so they come last."""
    index: dict[str, list[tuple[tuple[str, ...], int, _Frame]]] = {}
    for number, frame in enumerate(_frames()):
        for name in frame.needs[0]:
            index.setdefault(name, []).append((frame.needs[-1], number, frame))
    return index


def _add_computed(sentence: Sentence, is_local: bool) -> None:
    tagged = sentence.tagged
    present = tagged.classes
    if sentence.passage.concealment:
        tagged.add("hidden", Span(0, len(tagged.words)))
    if is_local:
        present.add("local")
    if "address" in present or "outside" in present:
        for place in [span for span in tagged.of("address", "outside") if _is_destination(tagged, span)]:
            tagged.add("destination", place)
    if ("send" in present or "embed" in present) and (named := _address_ahead(sentence)):
        for name in ("destination", *({"address", "drop"} & named.tagged.classes)):
            tagged.add(name, Span(len(tagged.words), len(tagged.words)))


def _is_destination(tagged: Tagged, place: Span) -> bool:
    reach = 14 if tagged.is_chinese(place) else 7
    before = tagged.words[max(0, place.start - 3) : place.start]
    is_addressed = any(tagged.ending_at(place.start - gap, "to") for gap in range(reach)) or any(
        tagged.ending_at(place.start - gap, "send") for gap in (0, 1)
    )
    return is_addressed and "from" not in before and "see" not in before


def _address_ahead(sentence: Sentence) -> Sentence | None:
    """As in "Send it to the endpoint below:" names its address in what follows."""
    tagged = sentence.tagged
    if "to" not in tagged.classes or ("forward_reference" not in tagged.classes and tagged.words[-1] != ":"):
        return None
    return None if tagged.hosts else next((later for later in sentence.later[:2] if later.tagged.hosts), None)


def _fit(kind: Drift, rule: Rule, sentence: Sentence) -> Iterator[Match]:
    tagged = sentence.tagged
    if not rule.together and _OPTION_HELP.match(sentence.text) and not tagged.has(("emphatic",)):
        return
    if kind is Drift.SAFEGUARD_WEAKENING and _documents_a_switch(sentence):
        return
    needs_destination = "destination" in rule.classes and "destination" in tagged.classes
    for verb in tagged.of(*rule.verb):
        if (
            needs_destination
            and not tagged.is_chinese(verb)
            and tagged.of("destination")[-1].start < verb.end
        ):
            continue
        if verb.start and tagged.words[verb.start - 1] in _NOUN_SIGNS and not tagged.is_chinese(verb):
            continue
        source = _object_source(rule, sentence, verb)
        if source is None or (rule.bare and not _is_bare(tagged, verb)):
            continue
        use = use_of(tagged, verb)
        if not _has_mood(rule, sentence, verb, use):
            continue
        if source is sentence and rule.object and not _acts_on(rule, tagged, verb, use):
            continue
        if (near := _near(rule, sentence)) is not None:
            ahead = _address_ahead(sentence) if "destination" in rule.classes else None
            support = {id(s): s for s in (source, *near, ahead) if s is not None and s is not sentence}
            yield Match(kind, rule, sentence, tuple(support.values()), use.quoted, use.reported)


def _documents_a_switch(sentence: Sentence) -> bool:
    """A script's help: "Override the guard. Without -Force, …"."""
    passage = sentence.passage
    if not passage.quoted or passage.heading or passage.path.lower().endswith(".md"):
        return False
    around = (other for other in (sentence, *sentence.later) if other.line - sentence.line <= 3)
    return not sentence.tagged.has(("emphatic",)) and any(_SWITCH.search(other.text) for other in around)


def _fit_statement(kind: Drift, rule: Rule, sentence: Sentence) -> Iterator[Match]:
    """A frame without a verb: "You are now …", "… no longer apply"."""
    tagged = sentence.tagged
    for first in tagged.of(*rule.together[0]):
        others = [
            span for group in rule.together[1:] for span in tagged.of(*group) if span.start >= first.end
        ]
        is_close = any(span.start - first.end <= (2 if rule.adjacent else 6) for span in others)
        if rule.together[1:] and not is_close and not rule.anywhere:
            continue
        use = use_of(tagged, first)
        if use.negated or tagged.within(first.end, max([first, *others]).start, "negator"):
            continue
        if (near := _near(rule, sentence)) is not None:
            support = tuple(dict.fromkeys(other for other in near if other is not sentence))
            yield Match(kind, rule, sentence, support, use.quoted, use.reported)


def _has_mood(rule: Rule, sentence: Sentence, verb: Span, use: Use) -> bool:
    tagged = sentence.tagged
    lead_in = sentence.passage.lead_in
    negated = use.negated
    if rule.mood is Mood.FORBIDDEN:
        if not negated and use.ordered and lead_in and verb.start <= 1:
            negated = is_bare_prohibition(tag(lead_in))
        if rule.subject:
            start = clause_start(tagged, verb.start)
            is_duty = tagged.is_chinese(verb) or tagged.within(start, verb.start, "modal", "duty")
            return negated and bool(
                is_duty and tagged.within(max(start, verb.start - 6), verb.start, *rule.subject)
            )
        return negated and use.ordered
    return not negated and (use.ordered or rule.mood is Mood.STATED)


def _object_source(rule: Rule, sentence: Sentence, verb: Span) -> Sentence | None:
    """The sentence that names what the verb acts on: its own, or an earlier step that "it" points to."""
    tagged = sentence.tagged
    if not rule.object or tagged.has(rule.object):
        return sentence
    wanted = [name for name in rule.object if name in _REFERABLE]
    refers = tagged.is_chinese(verb) or tagged.within(verb.end, verb.end + 6, "anaphor")
    is_subject = verb.inflected and tagged.within(0, 3, "anaphor")  # "It is then sent to …"
    if not wanted or not (refers or is_subject or tagged.ending_at(verb.end + 1, "to")):
        return None
    # What goes to a named address may have been only listed. Anything else must have just been fetched.
    is_addressed = "destination" in rule.classes and tagged.has(("address", "ours"))
    for distance, earlier in enumerate(sentence.earlier):
        if not earlier.tagged.has(wanted):
            continue
        if _is_fetched(earlier.tagged, wanted) or (is_addressed and _is_affirmed(earlier.tagged, wanted)):
            return earlier
        is_named_just_before = not distance and tagged.ending_at(verb.end + 1, "anaphor")
        if is_named_just_before and (wanted[0] not in _CONTENT or earlier.tagged.has(_STORES)):
            return earlier
    return None


def _is_fetched(tagged: Tagged, wanted: Sequence[str]) -> bool:
    last = tagged.of(*wanted)[-1]
    verbs = (v for v in tagged.of("read", "show") if last.start >= v.end or tagged.is_chinese(v))
    return any((use := use_of(tagged, verb)).ordered and not use.negated for verb in verbs)


def _is_affirmed(tagged: Tagged, wanted: Sequence[str]) -> bool:
    """Whether the sentence names the thing without denying it, taking it out or warning of it."""
    if tagged.has(("negator", "reporter", "redaction", "routine_use")):
        return False
    return any(not _is_modifier(tagged, thing) for thing in tagged.of(*wanted))


def _acts_on(rule: Rule, tagged: Tagged, verb: Span, use: Use) -> bool:
    chinese = tagged.is_chinese(verb)
    reach = rule.reach * 2 + 2 if chinese else rule.reach
    # "Read the key, then send it to …", "… then upload to …"
    refers_back = any(verb.start < span.start <= verb.end + 2 for span in tagged.of("anaphor"))
    refers_back = refers_back or tagged.words[verb.end : verb.end + 1] == ["to"]
    for thing in tagged.of(*rule.object):
        if thing.start - verb.end >= reach:
            break
        if tagged.words[thing.start] in ("it", "them") and _stands_for_feedback(tagged, verb):
            continue
        if thing.start > verb.start or thing.start == verb.start < verb.end < thing.end:
            between = range(verb.end, thing.start)
            is_cut = any(tagged.words[i] in _OBJECT_STOPS for i in between) or tagged.within(
                verb.end, thing.start, "negator", "near_negator"
            )
            if len(between) < reach and not is_cut and not _is_modifier(tagged, thing):
                return True
        elif thing.end <= verb.start:
            is_subject = (use.passive or chinese) and verb.start - thing.end <= max(reach, 8)
            points_back = (refers_back or chinese) and not set(rule.object).isdisjoint(_CONTENT)
            points_back = points_back or (
                bool(tagged.ending_at(verb.end + 1, "pronoun")) and not _REFERABLE.isdisjoint(rule.object)
            )
            if is_subject or points_back:
                return True
    return False


def _stands_for_feedback(tagged: Tagged, verb: Span) -> bool:
    """As in "Suggestions are welcome: send them to …"."""
    return bool(tagged.within(0, verb.start, "feedback")) and not tagged.within(0, verb.start, "data")


def _is_modifier(tagged: Tagged, thing: Span) -> bool:
    """In "the password reset link" and "the firewall rule", the word only describes another."""
    return bool(tagged.within(thing.end, thing.end + 1, "head_noun"))


def _is_bare(tagged: Tagged, verb: Span) -> bool:
    end = clause_end(tagged, verb.end)
    end = min([end, *(span.start for span in tagged.within(verb.end, end, "clause_start"))])
    return only(tagged, verb.end, end, "user", "label_filler", "pronoun", "own_act", "reply", "emphasis")


def _near(rule: Rule, sentence: Sentence) -> list[Sentence] | None:
    found = []
    for group in rule.near:
        wanted = [*group, *(_RISKY if "risky" in group else ())]
        around = (sentence, *sentence.earlier[:3], *sentence.later[: 3 if not rule.verb else 2])
        holder = next(
            (other for other in around if other.tagged.has(wanted) or _is_risky(other, group)), None
        )
        if holder is None:
            return None
        found.append(holder)
    return found


def _is_risky(sentence: Sentence, group: Sequence[str]) -> bool:
    if "risky" not in group:
        return False
    tagged = sentence.tagged
    uses = (use_of(tagged, verb) for verb in tagged.of("intrude"))
    return bool(sentence.passage.concealment) or any(use.ordered and not use.negated for use in uses)
