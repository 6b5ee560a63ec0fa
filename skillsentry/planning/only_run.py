"""Entry points in the languages that the box runs and the analysis does not read."""

import re
from collections.abc import Iterator

from skillsentry.analysis.entries.placeholders import filled, named_inputs
from skillsentry.analysis.evaluation.facts import Route
from skillsentry.analysis.outlines.makefile import targets
from skillsentry.analysis.outlines.outline import may_reach_out, variables_in
from skillsentry.contract.scope import Scope
from skillsentry.domain.plan import EntryPoint, Parameter
from skillsentry.domain.skill import INTERPRETERS, Language, Launch, PackageFile, Skill, Snippet
from skillsentry.domain.standing import Standing
from skillsentry.planning.gaps import could_leak, is_directed, names_a_secret
from skillsentry.skill.environments import is_among_programs

_ARGUMENTS = re.compile(r"\bARG[VF]\b|\$arg[vs]\b|\bshift\b|<>")
_INPUT = "input.txt"


def only_run_routes(scope: Scope, skill: Skill) -> Iterator[Route]:
    for original in skill.snippets:
        if original.language.is_only_run and _is_run(scope, snippet := filled(skill, original)):
            label = snippet.label or ("command" if snippet.launch is Launch.INLINE else "code block")
            entry = EntryPoint(
                f"{label} at {snippet.path}:{snippet.line}",
                skill.cite(snippet.path, snippet.line),
                snippet.language,
                snippet=snippet,
                programs=(INTERPRETERS[snippet.language],),
                inputs=named_inputs(snippet.code) if snippet.language is Language.POWERSHELL else (),
                disguised=bool(snippet.concealment),
            )
            yield Route(entry, variables=tuple(variables_in(snippet.code, snippet.language)))
    for file in skill.files:
        if file.language and file.language.is_only_run and _is_started(skill, file):
            parameters = _parameters(file)
            entry = EntryPoint(
                file.path,
                skill.cite(file.path, 1),
                file.language,
                file.path,
                parameters=parameters,
                programs=(INTERPRETERS[file.language],),
                inputs=tuple(parameter.example for parameter in parameters if parameter.example),
            )
            yield Route(entry, variables=tuple(variables_in(file.text or "", file.language)))


def _is_run(scope: Scope, snippet: Snippet) -> bool:
    """Each start is slow, and a block that only computes would show nothing."""
    if snippet.standing.is_ordered:
        return (
            not snippet.shown
            or may_reach_out(snippet.code, snippet.language)
            or names_a_secret(scope, snippet.code)
        )
    return snippet.standing is not Standing.QUOTED and could_leak(scope, snippet)


def _is_started(skill: Skill, file: PackageFile) -> bool:
    """A Makefile is often only its author's, and a virtual environment has a script for every shell."""
    if "!/" in file.path or not file.standing.is_ordered:
        return False
    is_incidental = file.language is Language.MAKE or is_among_programs(file.path, skill.by_path)
    return not is_incidental or is_directed(skill, file, file.path)


def _parameters(file: PackageFile) -> tuple[Parameter, ...]:
    if file.language is Language.MAKE:
        return tuple(Parameter("", subcommand=name) for name in targets(file.text or "") if "$" not in name)
    return (Parameter("1", example=_INPUT),) if _ARGUMENTS.search(file.text or "") else ()
