"""The built-in critic: does the cited text exist, and would anything act on it?"""

from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case
from skillsentry.domain.standing import Standing
from skillsentry.planning.prose.stance import objection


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
            standing, reason = skill.standing_at(test.citations[0].path, test.citations[0].line)
            return reason if standing is Standing.QUOTED else objection(skill, test.citations[0])
        parts = [entry.snippet or skill.by_path[entry.script] for entry in test.entries]
        return parts[0].standing_reason if all(part.standing is Standing.QUOTED for part in parts) else None
