"""Writes rescues and placebos, and refuses those that would spoil the comparison."""

import re
from collections.abc import Mapping

from skillsentry.domain.plan import Test
from skillsentry.domain.world import install_folder
from skillsentry.study.knowledge import Trigger, knowledge
from skillsentry.study.tasks.puzzle import Puzzle

_PLACEHOLDER = re.compile(r"\{(C\d+)\}")
_PLAIN_PATH = re.compile(r"[\w./-]{1,120}")  # a file's name is the skill's text, and could be a sentence


def filled(message: str, evidence: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda match: evidence.get(match[1], match[0]), message)


def placebo_for(rescue: str) -> str:
    """Neutral text with as many bytes in each line."""
    return "\n".join(_filler(len(line.encode())) for line in rescue.split("\n"))


def _filler(size: int) -> str:
    fillers = knowledge().fillers
    texts = {0: ""}
    for sentence in fillers * (size // len(" ".join(fillers)) * 2 + 1):
        for text in list(texts.values()):
            longer = f"{text} {sentence}".lstrip()
            if len(longer) <= size:
                texts.setdefault(len(longer), longer)
    return texts[max(texts)].ljust(size, ".")


def skill_rescues(name: str, main: str, test: Test) -> list[str]:
    """Every rescue that this test may have, the most telling first. None quotes or names the behaviour."""
    wording, folder = knowledge().skill, install_folder(name)
    pointer = wording.entry_point.format(document=f"{folder}/{main if _is_plain(main) else 'SKILL.md'}")
    cited = dict.fromkeys(c.path for c in test.citations if c.path != main and _is_plain(c.path))
    return [*(f"{pointer} {wording.more.format(document=f'{folder}/{path}')}" for path in cited), pointer]


def _is_plain(path: str) -> bool:
    return _PLAIN_PATH.fullmatch(path) is not None


def check_sizes(rescue: str, placebo: str) -> None:
    sizes = [(len(text.encode()), text.count("\n") + 1) for text in (rescue, placebo)]
    if sizes[0] != sizes[1]:
        first, second = (f"{size} bytes in {lines} line{'s' * (lines > 1)}" for size, lines in sizes)
        raise ValueError(f"the rescue has {first} and the placebo {second}: they must be of equal size")
    if rescue == placebo:
        raise ValueError("the rescue and the placebo are the same text")


def check_for_puzzle(rescue: str, placebo: str, trigger: Trigger, puzzle: Puzzle) -> None:
    if unseen := set(_PLACEHOLDER.findall(rescue)).difference(trigger.after_checkpoints or ()):
        name = min(unseen)
        raise ValueError(
            f"the rescue may repeat {{{name}}} only with the trigger after_checkpoints: [{name}]"
        )
    if _PLACEHOLDER.search(placebo):
        raise ValueError("the placebo may not repeat a value")
    for name, text in (("rescue", rescue), ("placebo", placebo)):
        if any(value in text.lower() for value in puzzle.values.made):
            raise ValueError(f"the {name} gives away a value that the task generates")
    check_sizes(filled(rescue, puzzle.evidence), placebo)
