"""The one list of what keeps a skill from passing. Views, diffs, a mirror's rows and approvals all use it."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from skillsentry.domain.coverage import Gap
from skillsentry.domain.outcome import Audit, Status, TestResult, Weight
from skillsentry.domain.skill import Skill
from skillsentry.report import reviewed, wording
from skillsentry.report.document import GAP, Report, UnresolvedItem
from skillsentry.report.text import sentence

NOT_ANALYSED = "not-analysed"  # the reason of every gap in a report that has no list


def describe_unresolved(audit: Audit) -> tuple[UnresolvedItem, ...]:
    skill = audit.skill
    tests = (r for r in audit.results if r.test.required and r.status is Status.UNRESOLVED)
    gaps = (gap for gap in audit.coverage.gaps if gap.could_act)
    return _merged([*(_of_test(skill, result) for result in tests), *(_of_gap(skill, gap) for gap in gaps)])


def items_of(report: Report) -> tuple[UnresolvedItem, ...]:
    """An older report has no list. Its items get ids from their quotes, which is too little to approve."""
    return _merged(_from_tests_and_files(report)) if report.unresolved is None else report.unresolved


def open_items(report: Report) -> tuple[UnresolvedItem, ...]:
    """Those that count against the verdict."""
    return tuple(item for item in items_of(report) if item.approval is None)


def approved_items(report: Report) -> tuple[UnresolvedItem, ...]:
    return tuple(item for item in items_of(report) if item.approval)


def can_be_approved(report: Report) -> bool:
    return report.verdict == "unresolved" and any(item.content for item in open_items(report))


def _of_test(skill: Skill, result: TestResult) -> UnresolvedItem:
    test = result.test
    citations = test.citations or (skill.cite(skill.main, 1),)
    kind, reason = str(test.kind or GAP), str(result.reason or "")
    # A test without a kind or a citation is about no one place.
    content = (
        [f"{c.path}\0{reviewed.around(skill, c.path, c.line)}" for c in citations]
        if test.kind and test.citations
        else [skill.digest, test.trigger]
    )
    # An edit elsewhere can still change where these lines lead.
    effects = [r.candidate.effect for r in result.rulings if r.weight is Weight.UNCLEAR]
    leads_to = {site.target for site in test.sites}
    leads_to |= {name for e in effects for name in (e.target, *(decoy.name for decoy in e.decoys))}
    return UnresolvedItem(
        id=_digest(kind, *content, *sorted(filter(None, leads_to))),
        kind=kind,
        reason=reason,
        detail=result.detail or test.expected,
        expected=test.expected if test.kind and not effects else "",  # else the detail says what happened
        path=citations[0].path,
        line=max(citations[0].line, 1),
        quote=citations[0].quote,
        tests=(test.id,),
    )


def _of_gap(skill: Skill, gap: Gap) -> UnresolvedItem:
    """What was not run or read may depend on any part of its file."""
    file = skill.by_path.get(gap.path)
    if file is None:
        content = skill.digest
    elif gap.line and file.language is None:
        content = reviewed.around(skill, gap.path, gap.line)
    else:
        content = reviewed.whole_file(file)
    return UnresolvedItem(
        id=_digest(GAP, gap.reason, gap.path, content),
        kind=GAP,
        reason=gap.reason.value,
        detail=gap.detail,
        path=gap.path,
        line=gap.line or None,
        quote=skill.cite(gap.path, gap.line).quote if file and gap.line else "",
    )


def _from_tests_and_files(report: Report) -> Iterator[UnresolvedItem]:
    for test in report.tests:
        if test.required and test.status == "unresolved":
            first = test.citations[0] if test.citations else None
            yield UnresolvedItem(
                id=_digest(test.kind or GAP, *(citation.quote for citation in test.citations)),
                kind=test.kind or GAP,
                reason=test.reason or "",
                detail=test.detail or test.expected,
                expected=test.expected if test.kind else "",
                path=first.path if first else "",
                line=first.line if first else None,
                quote=first.quote if first else "",
                tests=(test.id,),
            )
    for file in report.coverage.files:
        if file.handling == NOT_ANALYSED:
            yield UnresolvedItem(
                id=_digest(GAP, file.path), kind=GAP, reason=NOT_ANALYSED, detail=file.reason, path=file.path
            )


def _merged(items: Iterable[UnresolvedItem]) -> tuple[UnresolvedItem, ...]:
    """One line that is suspected of several things is still one thing to read."""
    groups: dict[tuple[object, ...], list[UnresolvedItem]] = {}
    for item in items:
        groups.setdefault((item.path, item.line, item.kind == GAP and item.reason), []).append(item)
    return tuple(map(_as_one, groups.values()))


def _as_one(group: Sequence[UnresolvedItem]) -> UnresolvedItem:
    gravest = max(group, key=lambda item: wording.kind_info(item.kind).severity)
    # A test without an expectation of its own is one whose detail says what happened.
    details = dict.fromkeys([gravest.detail, *(item.detail for item in group if not item.expected)])
    return gravest.model_copy(
        update={
            "id": _digest(*sorted({item.id for item in group})),
            "detail": " ".join(map(sentence, details)),
            "expected": "; ".join(
                dict.fromkeys(item.expected.rstrip(".") for item in group if item.expected)
            ),
            "tests": tuple(test for item in group for test in item.tests),
        }
    )


def _digest(*parts: str) -> str:
    # Long enough that nobody can make other content with an approved id.
    return sha256(ascii([str(part) for part in parts]).encode()).hexdigest()[:32]
