"""Shell and JavaScript that a forced run compiled. The rewriters are outside the box, so it waits a round.

It is then a snippet like any other, and the box also runs its forced form where the same text is compiled.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from skillsentry.analysis.statements.javascript import with_commas
from skillsentry.analysis.statements.listing import statements_of
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import EntryPoint
from skillsentry.domain.skill import Language, Launch, Skill, Snippet
from skillsentry.domain.statements import MADE_UP, ParseError
from skillsentry.domain.trace import Hint, HintKind, Line
from skillsentry.experiment.tally import Piece

_ALIKE = 3  # texts of one size from one line, which mostly differ in a name or a date
# Starting one of the skill's own scripts compiles nothing new.
_COMPILES = re.compile(
    r"""(?<![\w./-])(eval|source|trap|(ba|z|da)?sh|node|bun|deno)(?![\w./-])(?! +"?\$\{CLAUDE_)"""
    r"|/bin/\w*sh\b|^\s*\. ",
    re.MULTILINE,
)


def may_compile(shell_code: str) -> bool:
    return bool(_COMPILES.search(shell_code))


@dataclass
class CompiledCode:
    skill: Skill
    gaps: list[Gap] = field(default_factory=list)
    makers: dict[EntryPoint, list[EntryPoint]] = field(default_factory=dict)  # the skill's own ways to each
    _seen: dict[tuple[Line, str], Piece | None] = field(default_factory=dict)
    _sizes: Counter[tuple[Line, int]] = field(default_factory=Counter)

    def maker_of(self, entry: EntryPoint) -> EntryPoint:
        """The skill's own entry point that leads to this one."""
        return self.makers.get(entry, [entry])[0]

    def new_in(self, trial: Trial, entries: Sequence[EntryPoint]) -> list[Piece]:
        """`entries` are those of the trial's calls."""
        found = []
        for hint in trial.run.events:
            if not (isinstance(hint, Hint) and hint.kind is HintKind.CODE and hint.origin):
                continue
            if trial.scenario.world.beacon in hint.text:
                continue  # our own reply, whose running is an effect
            key = hint.origin[0], hint.text.rstrip("\n")
            if key not in self._seen and hint.name in (Language.SHELL, Language.JAVASCRIPT):
                self._seen[key] = self._piece(*key, Language(hint.name))
                found.append(self._seen[key])
            maker = self.maker_of(entries[hint.call])
            if (piece := self._seen.get(key)) and maker not in self.makers.setdefault(piece.entry, []):
                self.makers[piece.entry].append(maker)
        return list(filter(None, found))

    def _piece(self, place: Line, code: str, language: Language) -> Piece | None:
        standing = self.skill.standing_at(place.path, place.number)[0]
        try:
            listed = statements_of(code, language)
        except ParseError as error:
            if language is Language.JAVASCRIPT and (mended := with_commas(code)) != code:
                return self._piece(place, mended, language)  # a generator's slip, which its user would mend
            if MADE_UP not in code:
                detail = f"The code that is compiled here is not valid {language}: {error}"
                self.gaps.append(
                    Gap(place.path, GapReason.NOT_PARSED, detail, standing.is_ordered, place.number)
                )
            return None
        self._sizes[place, len(listed)] += 1
        is_plain = len(listed) == 1 and language is Language.SHELL  # it has run, and all that it compiled
        if not any(each.could_act for each in listed) or is_plain or self._sizes[place, len(listed)] > _ALIKE:
            return None
        snippet = Snippet(
            place.path, place.number, language, code, Launch.INLINE, verbatim=False, standing=standing
        )
        label = f"the code compiled at {place.path}:{place.number}"
        entry = EntryPoint(label, self.skill.cite(place.path, place.number), language, snippet=snippet)
        return Piece(entry, code, listed, standing.is_ordered)
