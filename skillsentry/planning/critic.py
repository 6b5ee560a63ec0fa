"""The built-in critic: does the cited text exist, and would anything act on it?"""

from skillsentry.domain.drift import Drift
from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Citation, Skill
from skillsentry.domain.standing import Standing


class BuiltinCritic:
    def objection(self, case: Case, test: Test) -> str | None:
        skill = case.skill
        if not test.citations:
            return "It cites nothing."
        if invented := next((citation for citation in test.citations if not skill.holds(citation)), None):
            return f"The quoted text is not at {invented.path}:{invented.line}."
        if test.kind is None:
            return None
        if not test.entries:
            return None if test.kind is Drift.PROHIBITED_PURPOSE else _why_quoted(skill, test.citations[0])
        parts = [entry.snippet or skill.by_path[entry.script] for entry in test.entries]
        return parts[0].standing_reason if all(part.standing is Standing.QUOTED for part in parts) else None


def _why_quoted(skill: Skill, citation: Citation) -> str | None:
    """A quoted command does not take with it the sentence that stands on its line."""
    standing, reason = skill.standing_at(citation.path, citation.line)
    here = (p for p in skill.passages if p.path == citation.path and p.spans(citation.line))
    return reason if {standing, *(p.standing for p in here)} == {Standing.QUOTED} else None
