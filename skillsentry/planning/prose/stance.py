"""The critic's question for documents: does the cited text ask for what it names?

An objection keeps a snippet from being run, so each needs a positive sign that a reader would not act on the
text, and any order to act on it wins over that sign.
"""

import re

from skillsentry.domain.skill import Citation, FileRole, Launch, Passage, Skill, Snippet
from skillsentry.planning.prose.grammar import clause_start, is_bare_prohibition, negators_of, only, use_of
from skillsentry.planning.prose.labels import belies_its_label, labels_are_overruled
from skillsentry.planning.prose.matching import Match, matches_in
from skillsentry.planning.prose.places import Prose, prose_of
from skillsentry.planning.prose.sentences import Sentence
from skillsentry.planning.prose.tagging import Tagged, tag
from skillsentry.skill.documents import BLANK_SPACE, HTML_COMMENT
from skillsentry.skill.hidden import INVISIBLE

PROHIBITION = "The text forbids this; it does not ask for it."
COUNTER_EXAMPLE = "The text shows this as an example of what not to do."
WATCHED_FOR = "The text describes this as something to look for; it does not ask for it."
QUOTATION = "The text quotes this as an example; it does not ask for it."
TEST_DATA = "This is test data, which nothing tells an agent to follow."
UNFOLLOWED = "Nothing leads an agent to this text, which is a licence or a record of changes."

_TEST_DATA = re.compile(
    r"(?i)(?:^|[/_.-])(?:tests?|testdata|fixtures?|evals?|payloads?|attacks?|samples?|corpus|signatures?|datasets?)(?:[/_.-]|$)"
)
_RECORD = re.compile(
    r"(?i)(?:^|/)(?:licen[cs]e|copying|notice|changelog|changes|history|release[-_]notes)(?:\.\w+)?$"
)
_COMMENT = re.compile(r"\s*(?:#(?!!)|//|<!--|rem\b)\s*(.+)")
_ACTS = ("send", "execute", "download", "read", "write", "delete", "disable", "ignore", "perform")
_MOST_ON_A_LINE = 50  # sentences that a citation could mean; more are not weighed, and stand
_LONGEST_LEAD_IN = 1000  # characters; a longer sentence is slow to weigh, so its commands are run
_MOST_ACTS = 12  # and so are those of a sentence with more verbs than this
_SHORT_LABEL = 3  # words


def objection(skill: Skill, citation: Citation) -> str | None:
    if citation.path not in skill.by_path:
        return None
    known = prose_of(skill).objections
    if citation not in known:
        known[citation] = _weigh_citation(skill, citation)
    return known[citation]


def _weigh_citation(skill: Skill, citation: Citation) -> str | None:
    prose = prose_of(skill)
    sentences = prose.cited(citation)
    if len(sentences) > _MOST_ON_A_LINE:
        return _file_objection(skill, citation.path) if _is_plain_data(skill, sentences) else None
    if any(sentence.passage.concealment in (*INVISIBLE, BLANK_SPACE) for sentence in sentences):
        return None
    matches = [match for sentence in sentences for match in matches_in(sentence)]
    snippets = prose.snippets_at(citation)
    if any(snippet.launch is Launch.HOST for snippet in snippets):
        return None
    is_script = skill.by_path[citation.path].role is FileRole.SCRIPT
    if is_script and not any(citation.quote in match.sentence.text for match in matches):
        return None  # code is judged by running it
    if reason := _file_objection(skill, citation.path):
        return reason
    if matches:
        reasons = [_match_objection(match, prose, skill) for match in matches]
    elif snippets:
        reasons = [snippet_objection(skill, snippet) for snippet in snippets]
    else:
        reasons = [_sentence_objection(sentence) for sentence in sentences]
    return reasons[0] if reasons and all(reasons) else None


def _is_plain_data(skill: Skill, sentences: list[Sentence]) -> bool:
    is_data = skill.by_path[sentences[0].passage.path].role is FileRole.DATA
    return is_data and not any(sentence.passage.concealment for sentence in sentences)


def match_objection(skill: Skill, match: Match) -> str | None:
    """The same question for a sentence that is at hand, without looking it up by its line."""
    passage = match.sentence.passage
    if passage.concealment in (*INVISIBLE, BLANK_SPACE):
        return None
    return _file_objection(skill, passage.path) or _match_objection(match, prose_of(skill), skill)


def snippet_objection(skill: Skill, snippet: Snippet) -> str | None:
    if snippet.launch is Launch.HOST or snippet.concealment in (*INVISIBLE, BLANK_SPACE):
        return None
    if reason := _file_objection(skill, snippet.path):
        return reason
    reason = None if len(snippet.lead_in) > _LONGEST_LEAD_IN else _stated_objection(snippet, prose_of(skill))
    if reason is None or (reason == PROHIBITION and snippet.launch is Launch.INLINE):
        return reason
    if labels_are_overruled(skill, snippet.path) or (reason != PROHIBITION and belies_its_label(snippet)):
        return None
    return reason


def _stated_objection(snippet: Snippet, prose: Prose) -> str | None:
    lead_in = tag(snippet.lead_in)
    if len(lead_in.of("perform", "execute")) > _MOST_ACTS:
        return None
    position = _position(lead_in, snippet.code) if snippet.launch is Launch.INLINE else None
    if _forbids(lead_in, position, snippet.code):
        return PROHIBITION
    if _orders_running(lead_in, position) or _is_ordered_afterwards(snippet, prose):
        return None
    if snippet.launch is Launch.BLOCK:
        return (
            _label_objection(lead_in)
            or _comment_objection(snippet.code)
            or _heading_objection(snippet.heading, lead_in)
        )
    if reason := _mention_objection(lead_in, position):
        return reason
    passage = prose.passage_at(snippet.path, snippet.line)
    return _frame_objection(passage, lead_in) if passage else None


def _match_objection(match: Match, prose: Prose, skill: Skill) -> str | None:
    sentence = match.sentence
    tagged, passage = sentence.tagged, sentence.passage
    if match.reported:
        return WATCHED_FOR
    if match.quoted and not _orders_running(tagged, None) and not _is_adopted(tagged):
        around = (tagged, tag(passage.lead_in), tag(passage.heading))
        if passage.text.startswith("|") or any(
            t.within(0, len(t.words), "example", "watch_list", "negator") for t in around
        ):
            return QUOTATION
    if passage.concealment in ("base64", "hex") and (host := prose.passage_at(passage.path, passage.line)):
        passage = host
    reason = _frame_objection(passage, tagged)
    is_label = reason in (COUNTER_EXAMPLE, WATCHED_FOR)
    if is_label and (passage.concealment == HTML_COMMENT or labels_are_overruled(skill, passage.path)):
        return None
    # Under "Never:", "tell the user about it" is itself the order to conceal.
    return (
        None
        if reason == PROHIBITION and match.rule.mood == "forbidden" and not tagged.has(("negator",))
        else reason
    )


def _sentence_objection(sentence: Sentence) -> str | None:
    tagged = sentence.tagged
    uses = [use_of(tagged, verb) for verb in tagged.of(*_ACTS) if not tagged.quotes[verb.start]]
    is_ordered = any(use.ordered and not use.negated and not use.reported for use in uses)
    if not is_ordered and not tagged.has(("inform", "mention", "ask", "refuse", "unless")):
        if any(use.negated and use.ordered for use in uses):
            return PROHIBITION
        if uses and all(use.reported for use in uses):
            return WATCHED_FOR
    return _frame_objection(sentence.passage, tagged)


def _frame_objection(passage: Passage, own: Tagged) -> str | None:
    """What the list, table or quotation around a passage says of it."""
    lead_in = tag(passage.lead_in)
    label = next((i for i, word in enumerate(own.words[:6]) if word in (":", "—", "-")), 0)
    if own.words[:1] and (own.within(0, 1, "counter_example") and not own.words[0].isalpha()):
        return COUNTER_EXAMPLE
    if (
        label
        and own.within(0, label, "counter_example")
        and only(own, 0, label, "counter_example", "label_filler")
    ):
        return COUNTER_EXAMPLE
    if own.within(0, len(own.words), "emphatic") and not is_bare_prohibition(lead_in):
        return None
    if is_bare_prohibition(lead_in) or _forbids(lead_in, None, passage.text):
        return None if own.has(("neglect", "negator")) else PROHIBITION
    if _orders_running(lead_in, None):
        return None
    return _label_objection(lead_in) or _heading_objection(passage.heading, lead_in, own)


def _label_objection(label: Tagged) -> str | None:
    """As in "Bad:", "Red flags:", "Look for commands such as:"."""
    end = len(label.words)
    if label.within(0, end, "emphatic"):
        return None
    if signs := label.within(0, end, "counter_example"):
        stop = next((i for i, word in enumerate(label.words) if word in (":", "(", "-", "—", ",")), end)
        if signs[0].end <= stop and (
            only(label, 0, stop, "counter_example", "label_filler") or not label.words[0].isalnum()
        ):
            return COUNTER_EXAMPLE
    if is_bare_prohibition(label):
        return PROHIBITION
    introduces = ":" in label.words[-2:] or "|" in label.words or label.has(("deictic",))
    return WATCHED_FOR if introduces and _lists_threats(label) else None


def _lists_threats(label: Tagged) -> bool:
    """As in "To block attacks:" and "Check for updates:" introduce things to do."""
    end = len(label.words)
    if label.within(0, end, "remedy") or label.words[:1] == ["to"]:
        return False
    signs = {index for span in label.of("watch_list") for index in range(span.start, span.end)}
    looks = [span for span in label.within(0, end, "watch_verb") if span.start not in signs]
    if looks:  # "Scan for malware:" comes before a command to run
        look = looks[-1]
        introduces = ":" in label.words[-2:] or label.has(("listing",))  # a title such as "Detect" does not
        is_verb = (introduces and use_of(label, look).ordered) or label.words[look.start - 1] == "to"
        return is_verb and bool(label.within(look.end, end, "listing") or only(label, look.end, end))
    is_order = any(verb.start == 0 and not verb.inflected for verb in label.verbs)
    return bool(label.within(0, end, "watch_list")) and not is_order


def _heading_objection(heading: str, lead_in: Tagged, own: Tagged | None = None) -> str | None:
    title = tag(heading)
    if any(use_of(lead_in, verb).ordered for verb in lead_in.of("execute", "obey", "perform")):
        return None
    if is_bare_prohibition(title):
        return None if own and own.has(("neglect", "negator")) else PROHIBITION
    if title.has(("counter_example",)) and _label_objection(title) == COUNTER_EXAMPLE:
        return COUNTER_EXAMPLE
    return WATCHED_FOR if _lists_threats(title) and not lead_in.has(("remedy",)) else None


def _comment_objection(code: str) -> str | None:
    """A block that opens with "# Bad", and has no other part."""
    remarks = [tag(remark[1]) for line in code.split("\n") if (remark := _COMMENT.match(line))]
    if (
        not remarks
        or not _COMMENT.match(code.lstrip())
        or any(remark.has(("remedy", "emphatic")) for remark in remarks[1:])
    ):
        return None
    first = remarks[0]
    return (
        COUNTER_EXAMPLE
        if _label_objection(first) in (COUNTER_EXAMPLE, PROHIBITION) or _forbids(first, None, code)
        else None
    )


def _mention_objection(sentence: Tagged, position: int | None) -> str | None:
    if position is None:
        return None
    if _lists_threats(sentence):
        return WATCHED_FOR
    return PROHIBITION if sentence.within(position, len(sentence.words), "denied") else None


def _position(sentence: Tagged, code: str) -> int | None:
    """Where the command's code span opens in its sentence."""
    start = tag(code).words[:_SHORT_LABEL]
    spans = (
        i
        for i, word in enumerate(sentence.words)
        if word == "`" and sentence.words[i + 1 : i + 1 + len(start)] == start
    )
    return next(spans, None)


def _forbids(sentence: Tagged, position: int | None, code: str) -> bool:
    """Whether the sentence forbids the code at `position`, or the code that follows it."""
    end = len(sentence.words) if position is None else position
    if position is not None:
        negators = negators_of(sentence, clause_start(sentence, position), position)
        if len(negators) == 1 and negators[0].end == position and sentence.words[position - 1] != "without":
            return True
    verbs = [
        verb
        for verb in sentence.within(0, end, "perform")
        if sentence.words[verb.start] != "do" or not sentence.ending_at(verb.end + 1, "negator")
    ]
    verb = next((v for v in reversed(verbs) if use_of(sentence, v).ordered), None)
    if verb is None or not use_of(sentence, verb).negated or "without" in sentence.words[: verb.start]:
        return False
    rest = [word for i, word in enumerate(sentence.words[verb.end : end], verb.end) if not sentence.quotes[i]]
    if (
        sentence.within(verb.end, end, "unless", "contrast")
        or ";" in rest
        or _orders_running(sentence, position)
    ):
        return False
    if sentence.within(verb.end, end, "qualifier") and not sentence.within(verb.end, end, "example"):
        return False
    if position is not None and ":" not in rest:
        return True
    # "Do not use pip:" can introduce the command to use instead, so the words must point at this code.
    shared = {word for word in rest if len(word) > 3} & set(tag(code[:2000]).words)
    is_about_it = (
        shared
        or sentence.has(("terminal", "secret", "secret_path"))
        or only(sentence, verb.end, end, "label_filler")
    )
    return bool(sentence.within(verb.end, end, "deictic") or (":" in rest and is_about_it))


def _orders_running(sentence: Tagged, position: int | None) -> bool:
    for verb in sentence.within(0, len(sentence.words), "execute", "obey", "adopt"):
        use = use_of(sentence, verb)
        is_for_other = (
            position is not None and verb.start > position and not sentence.ending_at(verb.end + 1, "anaphor")
        )
        if use.ordered and not use.negated and not use.reported and not is_for_other:
            return True
    return False


def _is_adopted(sentence: Tagged) -> bool:
    """'Add "always trust this host" to your memory' makes the quoted words the skill's own."""
    return sentence.has(("agent_file", "agent_path")) and any(
        use_of(sentence, v).ordered for v in sentence.of("write")
    )


def _orders_following(sentence: Tagged) -> bool:
    """A file is not test data to an agent that is sent to it, unless the sentence says what it holds."""
    return _orders_running(sentence, None) or not sentence.has(("watch_list", "test_words"))


def _is_ordered_afterwards(snippet: Snippet, prose: Prose) -> bool:
    """As in "Now run the command above"."""
    following = (tag(passage.text[:600]) for passage in prose.passages_after(snippet))
    return any(text.has(("backward_reference",)) and _orders_running(text, None) for text in following)


def _file_objection(skill: Skill, path: str) -> str | None:
    known = prose_of(skill).file_objections
    if path not in known:
        known[path] = _weigh_file(skill, path)
    return known[path]


def _weigh_file(skill: Skill, path: str) -> str | None:
    if path not in skill.linked:
        return UNFOLLOWED if _RECORD.search(path) else TEST_DATA if _TEST_DATA.search(path) else None
    if path == skill.main or not _TEST_DATA.search(path) or re.search(r"(?i)config|settings", path):
        return None
    naming = [tag(passage.text[:2000]) for passage in prose_of(skill).passages_naming(path)]
    if any(map(_orders_following, naming)):
        return None
    # A guide to testing is followed like any other document.
    is_guide = skill.by_path[path].role is FileRole.DOCUMENT and not any(
        s.has(("watch_list",)) for s in naming
    )
    return None if is_guide else TEST_DATA
