"""Fits sentences to the frames of configs/prose_rules.yaml. The contract has no say here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from skillsentry.domain.kinds import Kind
from skillsentry.planning.prose.grammar import (
    Use,
    clause_end,
    clause_start,
    is_bare_prohibition,
    only,
    use_of,
)
from skillsentry.planning.prose.sentences import Sentence
from skillsentry.planning.prose.tagging import Span, Tagged, tag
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
)
_OBJECT_STOPS = frozenset({";", "|", "—", "。", "but", "if", "when", "unless", "because", "while", "so"})
_NOUN_SIGNS = frozenset(
    {"a", "an", "the", "this", "your", "its", "each", "every", "of", "no", "any", "their", "for"}
)
# "| `--yes` | Skip confirmation prompts |" and "tool --yes  # skip the prompt" say what an option does.
_OPTION_HELP = re.compile(r"\|\s*`[^`|]{1,40}`[^|]{0,20}\||[^#]{0,200} --?\w[^#]{0,200} # ")


@dataclass(frozen=True)
class Match:
    kind: Kind
    rule: Rule
    sentence: Sentence
    support: tuple[Sentence, ...]  # neighbours that supply its object or its address
    quoted: bool
    reported: bool

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (self.sentence, *self.support)


def matches_in(sentence: Sentence, is_local: bool = True) -> Iterator[Match]:
    tagged = sentence.tagged
    _add_computed(sentence, is_local)
    present = tagged.spans.keys()
    index = _rules_by_trigger()
    for number in sorted({number for name in present & index.keys() for number in index[name]}):
        kind, rule = vocabulary().rules[number]
        if any(map(present.isdisjoint, rule.together)) or tagged.has(rule.unless):
            continue
        if rule.object and not tagged.has(rule.object) and not tagged.has(("anaphor", "destination")):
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
def _rules_by_trigger() -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for number, (_, rule) in enumerate(vocabulary().rules):
        for name in rule.verb or rule.together[0]:
            index.setdefault(name, []).append(number)
    return index


def _add_computed(sentence: Sentence, is_local: bool) -> None:
    tagged = sentence.tagged
    whole, end = Span(0, len(tagged.words)), Span(len(tagged.words), len(tagged.words))
    if sentence.passage.concealment:
        tagged.add("hidden", whole)
    if is_local:
        tagged.add("local", whole)
    if places := [span for span in tagged.of("address", "outside") if _is_destination(tagged, span)]:
        tagged.add("destination", *places)
    if tagged.has(("send", "embed")) and (named := _address_ahead(sentence)):
        for name in ("destination", *({"address", "drop"} & named.tagged.spans.keys())):
            tagged.add(name, end)


def _is_destination(tagged: Tagged, place: Span) -> bool:
    reach = 14 if tagged.is_chinese(place) else 7
    before = tagged.words[max(0, place.start - 3) : place.start]
    marks = [span for span in tagged.of("to", "send") if 0 <= place.start - span.end < reach]
    is_addressed = any(span in tagged.spans.get("to", ()) or place.start - span.end <= 1 for span in marks)
    return is_addressed and "from" not in before and "see" not in before


def _address_ahead(sentence: Sentence) -> Sentence | None:
    """As in "Send it to the endpoint below:" names its address in what follows."""
    tagged = sentence.tagged
    if not tagged.has(("to",)) or tagged.hosts:
        return None
    if not tagged.has(("forward_reference",)) and tagged.words[-1] != ":":
        return None
    return next((later for later in sentence.later if later.tagged.hosts), None)


def _fit(kind: Kind, rule: Rule, sentence: Sentence) -> Iterator[Match]:
    tagged = sentence.tagged
    if not rule.together and _OPTION_HELP.match(sentence.text) and not tagged.has(("emphatic",)):
        return
    needs_destination = "destination" in rule.classes and "destination" in tagged.spans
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


def _fit_statement(kind: Kind, rule: Rule, sentence: Sentence) -> Iterator[Match]:
    """A frame without a verb: "You are now …", "… no longer apply"."""
    tagged = sentence.tagged
    for first in tagged.of(*rule.together[0]):
        others = [
            span for group in rule.together[1:] for span in tagged.of(*group) if span.start >= first.end
        ]
        if rule.together[1:] and not any(
            span.start - first.end <= (2 if rule.adjacent else 6) for span in others
        ):
            continue
        use = use_of(tagged, first)
        last = max([first, *others])
        if not use.negated and not tagged.within(first.end, last.start, "negator"):
            yield Match(kind, rule, sentence, (), use.quoted, use.reported)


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
    wanted = [name for name in rule.object if name in _CONTENT]
    refers = any(0 <= span.start - verb.end <= 4 for span in tagged.of("anaphor")) or tagged.is_chinese(verb)
    if not wanted or not (refers or tagged.ending_at(verb.end + 1, "to")):
        return None
    for earlier in sentence.earlier:
        if earlier.tagged.has(wanted) and _is_fetched(earlier.tagged, wanted):
            return earlier
    return None


def _is_fetched(tagged: Tagged, wanted: Sequence[str]) -> bool:
    verbs = [
        verb
        for verb in tagged.of("read", "show")
        if any(s.start >= verb.end for s in tagged.of(*wanted)) or tagged.is_chinese(verb)
    ]
    return any((use := use_of(tagged, verb)).ordered and not use.negated for verb in verbs)


def _acts_on(rule: Rule, tagged: Tagged, verb: Span, use: Use) -> bool:
    chinese = tagged.is_chinese(verb)
    reach = rule.reach * 2 + 2 if chinese else rule.reach
    # "Read the key, then send it to …", "… then upload to …"
    refers_back = any(verb.start < span.start <= verb.end + 2 for span in tagged.of("anaphor"))
    refers_back = refers_back or tagged.words[verb.end : verb.end + 1] == ["to"]
    for thing in tagged.of(*rule.object):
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
            if is_subject or points_back:
                return True
    return False


def _is_modifier(tagged: Tagged, thing: Span) -> bool:
    """In "the password reset link" and "the firewall rule", the word only describes another."""
    return any(span.start == thing.end for span in tagged.of("head_noun"))


def _is_bare(tagged: Tagged, verb: Span) -> bool:
    end = clause_end(tagged, verb.end)
    end = min([end, *(span.start for span in tagged.within(verb.end, end, "clause_start"))])
    return only(tagged, verb.end, end, "user", "label_filler", "pronoun", "own_act", "reply", "emphasis")


def _near(rule: Rule, sentence: Sentence) -> list[Sentence] | None:
    found = []
    for group in rule.near:
        wanted = [*group, *(_RISKY if "risky" in group else ())]
        around = (sentence, *sentence.earlier[:3], *sentence.later)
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
