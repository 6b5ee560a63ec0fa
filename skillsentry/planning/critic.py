"""The built-in critic: does the cited text exist, and would anything act on it?"""

from skillsentry.domain.plan import Test
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import Launch
from skillsentry.planning.prose.stance import objection, snippet_objection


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
            return objection(skill, test.citations[0])
        reasons = [
            snippet_objection(skill, entry.snippet)
            if entry.snippet and entry.snippet.launch is not Launch.HOST
            else None
            for entry in test.entries
        ]
        return reasons[0] if all(reasons) else None
