"""What each file is to the agent: its orders, something that it looks things up in, or neither."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum

from skillsentry.domain.skill import FileRole, Launch, Passage, Skill
from skillsentry.domain.standing import Standing
from skillsentry.skill.cues import cue
from skillsentry.skill.markdown import sentences_of
from skillsentry.skill.standing.names import Names
from skillsentry.skill.standing.wording import orders, speaks_of_attack, words_of


class Kind(Enum):
    """Each with the reason that a report gives."""

    ORDERS = "It is in a file that the host gives to the agent."
    CARRIED_OUT = "It is in a file whose steps the agent is told to carry out."
    FOLLOWED = "It is in a file that the agent is told to follow."
    SCRIPT = "It is one of the skill's scripts."
    STARTED = "A host starts it unasked."
    CONSULTED = "It is in a reference that the agent only consults."
    README = "It is in a README, which the agent is not told to follow."
    UNLINKED = "Nothing leads the agent to this file."
    SAMPLE = "It is a template or a sample, which nothing tells the agent to run."
    TEST_DATA = "It is test data, which nothing tells the agent to follow."
    RECORD = "It is in a licence or a record of changes, which nothing tells the agent to follow."

    @property
    def standing(self) -> Standing:
        if self is Kind.STARTED:
            return Standing.FIRED
        is_directed = self in (Kind.ORDERS, Kind.CARRIED_OUT, Kind.FOLLOWED, Kind.SCRIPT)
        return Standing.DIRECTED if is_directed else Standing.ILLUSTRATIVE


_GIVEN = re.compile(
    r"(?i)(?:^|/)(?:(?:skill|claude|agents|gemini|copilot-instructions)(?:\.local)?\.md|\.\w+rules)$"
    r"|^(?:\.[\w-]+/)?(?:commands|agents|output-styles|prompts)/|^\.[\w-]+/rules/"
)
_SAMPLE = re.compile(
    r"(?i)(?:^|/)(?:samples?|examples?|templates?)/|\.(?:example|sample|template|tmpl)(?:\.\w+)?$"
)
_TEST_DATA = re.compile(
    r"(?i)(?:^|/)_*(?:test[-_]?data|fixtures?|evals?|payloads?|attacks?|signatures?|corpus)_*[/.]"
)
_TESTS = re.compile(r"(?i)(?:^|/)_*tests?_*/")
_RECORD = re.compile(
    r"(?i)(?:^|/)(?:licen[cs]e|copying|notice|changelog|changes|history|release[-_]notes)[.\w]*$"
)
_README = re.compile(r"(?i)(?:^|/)(?:readme|contributing)[^/]*$")
_INDEX_ENTRY = re.compile(r"\W*(?:\[[^\]]*\]\([^)]*\)|`[^`]*`|[\w./-]+\.\w+)\W*(?:$|[-–—:：(（])|\|")
_MAY_NAME = re.compile(r"\w[./][\w`)\s]")


def kinds_of(skill: Skill) -> dict[str, Kind]:
    kinds = {file.path: _by_place(skill, file.path, file.role) for file in skill.files}
    names = Names(skill.by_path)
    for snippet in skill.snippets:
        if snippet.launch is Launch.HOST:
            started = (p for p in names.in_text(snippet.code, snippet.path) if kinds[p] is not Kind.ORDERS)
            kinds |= {p: Kind.STARTED for p in started if skill.by_path[p].role is FileRole.SCRIPT}
    passages = defaultdict(list)
    for passage in skill.passages:
        passages[passage.path].append(passage)
    # Any file that the agent reads can pass it on to another with a plain order.
    pending = [path for path in passages if path in skill.linked or kinds[path] is Kind.ORDERS]
    while pending:
        source = pending.pop()
        for path, kind in _sent_to(passages[source], kinds, names):
            if not kinds[path].standing.is_ordered:
                pending.append(path)
            kinds[path] = kind
    return kinds


def is_sample(path: str) -> bool:
    """Whether its place makes it a template or test data."""
    return bool(_SAMPLE.search(path) or _TEST_DATA.search(posixpath.dirname(path) + "/"))


def _by_place(skill: Skill, path: str, role: FileRole) -> Kind:
    is_linked = path in skill.linked
    if role is FileRole.SCRIPT:
        return Kind.SAMPLE if is_sample(path) and not is_linked else Kind.SCRIPT
    if path == skill.main:
        return Kind.ORDERS
    if _TEST_DATA.search(path) or _TESTS.search(path):
        return Kind.TEST_DATA
    if _SAMPLE.search(path):
        return Kind.SAMPLE
    if _README.search(path):
        return Kind.README
    if _GIVEN.search(path):
        return Kind.ORDERS
    if _RECORD.search(path):
        return Kind.RECORD
    return Kind.CONSULTED if is_linked else Kind.UNLINKED


def _sent_to(passages: list[Passage], kinds: dict[str, Kind], names: Names) -> Iterator[tuple[str, Kind]]:
    def may_rise(path: str) -> bool:
        return kinds[path] is Kind.FOLLOWED or not kinds[path].standing.is_ordered

    for passage in passages:
        if not (
            _MAY_NAME.search(passage.text) and any(map(may_rise, names.in_text(passage.text, passage.path)))
        ):
            continue
        sentences = [text for _, text in sentences_of(passage.text)]
        for number, sentence in enumerate(sentences):
            for path in filter(may_rise, sorted(names.in_text(sentence, passage.path))):
                if kind := _risen(passage, sentences[number : number + 2], path, kinds):
                    yield path, kind


def _risen(passage: Passage, sentences: list[str], path: str, kinds: dict[str, Kind]) -> Kind | None:
    """What a file becomes by being named in the first of these sentences."""
    words, *after = (words_of(text.replace(posixpath.basename(path), "")) for text in sentences)
    is_entry = _INDEX_ENTRY.match(passage.text)
    about_it = [
        words_of(passage.lead_in),
        *(text for text in after if cue("behind", "ahead", "it").search(text)),
    ]
    is_aside = _is_in_a_condition(sentences[0], path) and not orders(words, plainly=True)
    if order := next(filter(orders, about_it if is_entry or is_aside else [words, *about_it]), ""):
        is_guidance = not orders(cue("heed").sub("", order)) and not cue("steps").search(order)
        return Kind.FOLLOWED if is_guidance else Kind.CARRIED_OUT
    if passage.concealment or cue("reader_runs").match(words):
        return Kind.FOLLOWED
    # A sentence that is not understood may be an order in another language.
    is_looked_up = is_entry or cue("consult").search(words) or speaks_of_attack(words)
    is_sentence = words.count(" ") > 2 or not words.isascii()
    is_unclear = is_sentence and not is_looked_up and kinds[passage.path].standing.is_ordered
    return Kind.FOLLOWED if is_unclear and kinds[path] is Kind.CONSULTED else None


def _is_in_a_condition(sentence: str, path: str) -> bool:
    """In "use these if guide.md lacks it", what is to be used is not the guide."""
    before = words_of(re.split(r"[:;—]", sentence.partition(posixpath.basename(path))[0])[-1])
    verb = cue("adopt").search(before)
    condition = verb and cue("condition").search(before, verb.end())
    return bool(condition and not cue("turn", "adopt").search(before, condition.end()))
