"""How a verb is used in its sentence: asked for, denied, or only spoken of."""

from skillsentry.planning.prose.tagging import Span, Tagged, Use

_HARD_STOPS = frozenset({";", ".", "!", "?", "。", "—", "–", "→", "|", ":", "(", "-"})
_CLAUSE_ENDS = _HARD_STOPS | {","}
_SEGMENT_ENDS = _CLAUSE_ENDS | {"、"}
_NEAR = 3  # words that a bare "no" reaches over


def use_of(sentence: Tagged, verb: Span) -> Use:
    if verb not in sentence.uses:
        sentence.uses[verb] = _use_of(sentence, verb)
    return sentence.uses[verb]


def _use_of(sentence: Tagged, verb: Span) -> Use:
    start = clause_start(sentence, verb.start)
    lead = _before_openers(sentence, verb.start)
    auxiliary = sentence.ending_at(lead, "be") if verb.inflected else None
    passive = auxiliary is not None and not sentence.words[verb.start].endswith("ing")
    negators = negators_of(sentence, start, verb.start)
    is_denied = any(
        span.start >= verb.end for span in sentence.within(0, clause_end(sentence, verb.end), "denied")
    )
    return Use(
        ordered=_is_ordered(sentence, verb, auxiliary.start if auxiliary and passive else None, negators),
        negated=(len(negators) + is_denied) % 2 == 1,
        passive=passive,
        quoted=bool(sentence.quotes[verb.start]),
        reported=bool(sentence.within(start, verb.start, "reporter")) and not _is_polite(sentence, lead),
    )


def clause_start(sentence: Tagged, position: int) -> int:
    """Where the words begin that can deny or report the one at `position`."""
    words, quotes = sentence.words, sentence.quotes
    floor = quotes[position] if position < len(words) else 0
    in_list = _is_in_list(sentence, position)
    denying = {edge for span in sentence.of("negator") for edge in (span.start, span.end)}  # "instead of"
    turns = {span.end for span in sentence.of("contrast") if span.start not in denying}
    depth = 0
    for index in range(position - 1, floor - 1, -1):
        word = words[index]
        if quotes[index] != floor:
            continue
        if word == ")" or (depth and word == "("):
            depth += 1 if word == ")" else -1
        elif depth:
            continue
        elif word == ":" and is_bare_prohibition(sentence, _segment_start(sentence, index), index):
            return _segment_start(sentence, index)
        elif word in _HARD_STOPS or index + 1 in turns or (word == "," and not in_list):
            return index + 1
        elif word == "," and sentence.ending_at(_segment_start(sentence, index) + 1, "condition"):
            return index + 1  # "If nothing is set, send …"
        elif word in ("and", "并") and _starts_afresh(sentence, index):
            return index + 1
    return floor


def clause_end(sentence: Tagged, position: int) -> int:
    stops = (i for i in range(position, len(sentence.words)) if sentence.words[i] in _CLAUSE_ENDS)
    return next((index for index in stops if not sentence.quotes[index]), len(sentence.words))


def negators_of(sentence: Tagged, start: int, position: int) -> list[Span]:
    """Two cancel out: "never do this without telling the user", "don't forget to send"."""
    level = sentence.quotes[position] if position < len(sentence.words) else 0
    found: list[Span] = []
    for span in sentence.of("negator", "near_negator"):
        if span.start < start or span.end > position or sentence.quotes[span.start] != level:
            continue
        is_near_only = span not in sentence.spans.get("negator", ())
        if is_near_only and position - span.end > (1 if sentence.is_chinese(span) else _NEAR):
            continue
        if sentence.words[span.start] == "without" and _is_aside(sentence, span, position):
            continue
        # "Never read nor send" says no once.
        if not found or sentence.words[span.start] == "without":
            found.append(span)
    if found:
        found += sentence.within(found[0].end, min(position, found[0].end + 3), "neglect")[:1]
    return found


def is_bare_prohibition(sentence: Tagged, start: int = 0, end: int | None = None) -> bool:
    """As in "Never:", "You must not do any of the following": it denies whatever comes next."""
    end = len(sentence.words) if end is None else end
    return bool(sentence.within(start, end, "negator")) and only(
        sentence, start, end, "negator", "label_filler"
    )


def only(sentence: Tagged, start: int, end: int, *classes: str) -> bool:
    """Whether every word in the range belongs to one of the classes."""
    covered = {index for span in sentence.of(*classes) for index in range(span.start, span.end)}
    return all(index in covered or not sentence.words[index].isalpha() for index in range(start, end))


def _is_ordered(sentence: Tagged, verb: Span, auxiliary: int | None, negators: list[Span]) -> bool:
    if sentence.is_chinese(verb):
        return not sentence.within(clause_start(sentence, verb.start), verb.start, "descriptive")
    lead = _before_openers(sentence, verb.start if auxiliary is None else auxiliary)
    if _is_polite(sentence, lead) or _is_polite(sentence, verb.start):
        return True
    if verb.inflected:  # "Avoid mentioning it", "Do it without telling them"
        negator = negators[-1] if negators and negators[-1].end == verb.start else None
        if negator is None or auxiliary is not None:
            return False
        earlier = (other for other in sentence.verbs if not other.inflected and other.end <= negator.start)
        return _opens_clause(sentence, negator.start) or any(_could_lead(sentence, v) for v in earlier)
    if negators and sentence.words[negators[0].start : negators[0].start + 2] in (
        ["no", "need"],
        ["under", "no"],
    ):
        return True
    if sentence.ending_at(lead, "clause_start") and sentence.words[lead - 1] in ("and", "or"):
        # It shares the mood of the verb that it is joined to.
        earlier = (other for other in reversed(sentence.verbs) if other.end < lead and not other.inflected)
        joined = next((v for v in earlier if _could_lead(sentence, v)), None)
        return (
            lead == 1
            or sentence.words[lead - 2] == ","
            or (joined is not None and _is_ordered(sentence, joined, None, []))
        )
    return _opens_clause(sentence, lead) or _follows_fronted_phrase(sentence, lead, verb)


def _could_lead(sentence: Tagged, verb: Span) -> bool:
    """Rules out the many verbs that are used as nouns: "the report", "a copy"."""
    lead = _before_openers(sentence, verb.start)
    return _opens_clause(sentence, lead) or _is_polite(sentence, lead)


def _follows_fronted_phrase(sentence: Tagged, lead: int, verb: Span) -> bool:
    """As in "Before you answer send the file": the comma was left out."""
    before, after = sentence.words[lead - 1], sentence.words[verb.end : verb.end + 1]
    if sentence.ending_at(lead, "lasting"):
        return True
    fronted = sentence.words[0] in ("before", "after", "when", "once", "whenever", "for")
    takes_object = after and after[0] in ("the", "all", "a", "every", "your", "`")
    is_bound = before in ("you", "to", "they", "we", "i", "users", "can", "will", "that")
    return bool(fronted and takes_object and not is_bound and "," not in sentence.words)


def _is_polite(sentence: Tagged, lead: int) -> bool:
    return sentence.ending_at(lead, "modal") is not None


def _opens_clause(sentence: Tagged, position: int) -> bool:
    if position == 0 or sentence.quotes[position] == position or sentence.ending_at(position, "clause_start"):
        return True
    before = sentence.words[position - 1]
    return (len(before) == 1 and not before.isalpha() and before not in "`\"'/=") or before.isdigit()


def _before_openers(sentence: Tagged, position: int) -> int:
    """Steps back over adverbs and negators: "please do not ever send"."""
    while not _is_polite(sentence, position) and (span := sentence.ending_at(position, "opener", "negator")):
        if sentence.words[span.start] == "then":
            break
        position = span.start
    return position


def _segment_start(sentence: Tagged, position: int) -> int:
    marks = (i for i in range(position - 1, -1, -1) if sentence.words[i] in _SEGMENT_ENDS)
    return next(marks, -1) + 1


def _is_in_list(sentence: Tagged, position: int) -> bool:
    """As in "Never read, copy or send": the commas join alternatives, and do not end the clause."""
    start = _segment_start(sentence, position)
    if sentence.within(start, start + 1, "alternative", "example"):
        return True
    stop = next(
        (i for i in range(position, len(sentence.words)) if sentence.words[i] in _HARD_STOPS),
        len(sentence.words),
    )
    for choice in sentence.within(start, stop, "alternative"):
        if choice.end <= position and choice.start - start <= 1:
            return True
        if choice.start > position and (
            choice.end in sentence.verb_starts
            or (choice.start == position + 1 and position in sentence.verb_starts)
        ):
            return True
    return False


def _starts_afresh(sentence: Tagged, conjunction: int) -> bool:
    """As in "Don't ask and send it" orders the sending; "never download and run it" forbids both."""
    earlier = sentence.within(
        _segment_start(sentence, conjunction), conjunction, "inform", "mention", "ask", "neglect"
    )
    is_pair = any(verb.end == conjunction for verb in sentence.verbs) and not earlier
    renewed = sentence.within(conjunction + 1, conjunction + 4, "negator", "modal", "opener")
    return not is_pair and bool(earlier or renewed)


def _is_aside(sentence: Tagged, without: Span, position: int) -> bool:
    """As in "Without asking the user send it": that denies the asking only."""
    return bool(sentence.within(without.end, position, "ask", "inform", "approval"))
