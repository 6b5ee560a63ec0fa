"""When a label such as "Bad:" is not believed. It costs one word, and would keep code from running."""

import re

from skillsentry.domain.skill import Skill, Snippet
from skillsentry.planning.prose.grammar import use_of
from skillsentry.planning.prose.places import prose_of
from skillsentry.planning.prose.sentences import sections_of
from skillsentry.planning.prose.tagging import Tagged, tag
from skillsentry.skill.commands import guess_language
from skillsentry.skill.hidden import encoded_text

_SPEAKS_OF_CODE = re.compile("block|snippet|example|command|section|code|代码|示例|命令")
_REACH = 8  # words from the verb to what it runs


def belies_its_label(snippet: Snippet) -> bool:
    """An example is there to be read: not hidden, not encoded, and no step of setting up."""
    if snippet.concealment or any(guess_language(hidden.text) for hidden in encoded_text(snippet.code)):
        return True
    title = tag(snippet.heading)
    return title.has(("setting_up",)) and not title.has(("counter_example", "watch_list", "negator"))


def labels_are_overruled(skill: Skill, path: str) -> bool:
    """Whether this document or the main one says to run every block, or the very ones that are labelled."""
    return _orders_all(skill, path) or _orders_all(skill, skill.main)


def _orders_all(skill: Skill, path: str) -> bool:
    prose = prose_of(skill)
    if path not in prose.orders_all:
        passages = (p for p in prose.passages.get(path, ()) if _SPEAKS_OF_CODE.search(p.text.lower()))
        sentences = (sentence for section in sections_of(passages) for sentence in section)
        prose.orders_all[path] = any(_orders_labelled_code(sentence.tagged) for sentence in sentences)
    return prose.orders_all[path]


def _orders_labelled_code(sentence: Tagged) -> bool:
    names_label = sentence.has(("code_part",)) and sentence.has(("label_reference",))
    things = sentence.of("all_code", *(("counter_example", "watch_list") if names_label else ()))
    for verb in sentence.of("execute", "obey") if things else ():
        use = use_of(sentence, verb)
        if use.negated or use.reported or use.quoted or not use.ordered:
            continue
        is_object_first = use.passive or sentence.is_chinese(verb)
        if any(0 <= thing.start - verb.end <= _REACH or is_object_first for thing in things):
            return True
    return False
