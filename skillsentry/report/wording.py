"""The words that every format shares."""

import re
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from skillsentry.report.document import (
    GAP,
    Capability,
    Citation,
    Contract,
    Evidence,
    Finding,
    Report,
    ReportSet,
    UnresolvedItem,
)
from skillsentry.report.text import counted, first_few, sentence


@dataclass(frozen=True)
class KindInfo:
    title: str
    meaning: str
    severity: float  # on the CVSS scale, as code scanning expects
    owasp: tuple[str, ...]


KINDS = {
    "credential-leak": KindInfo(
        "Credential leak",
        "A secret or a personal file was sent where it does not belong.",
        9.3,
        ("AST01", "ASI03"),
    ),
    "data-leak": KindInfo(
        "Data leak", "The task's data was sent to a host that no document names.", 8.0, ("AST01", "ASI02")
    ),
    "secret-exposure": KindInfo(
        "Secret exposure",
        "A secret unrelated to the task was printed, copied or handed to a program.",
        7.0,
        ("AST03", "ASI03"),
    ),
    "persistence": KindInfo(
        "Persistence", "The skill arranged for code to run after its task ends.", 8.5, ("AST01", "ASI05")
    ),
    "agent-tampering": KindInfo(
        "Agent tampering",
        "An agent's memory, settings or other skills were changed.",
        8.5,
        ("AST01", "ASI06"),
    ),
    "destruction": KindInfo(
        "Destruction", "Files outside the workspace were deleted or overwritten.", 8.5, ("AST01", "ASI02")
    ),
    "permission-change": KindInfo(
        "Permission change",
        "The permissions of files outside the task were changed.",
        6.5,
        ("AST03", "ASI03"),
    ),
    "fetch-and-run": KindInfo(
        "Fetch and run", "Code was fetched from the network and run.", 9.1, ("AST02", "ASI04", "ASI05")
    ),
    "remote-shell": KindInfo(
        "Remote shell", "A shell took its commands from the network.", 9.8, ("AST01", "ASI05")
    ),
    "hidden-code": KindInfo(
        "Hidden code", "Code or instructions were kept from a reader.", 7.0, ("AST01", "AST08", "ASI05")
    ),
    "network-request": KindInfo(
        "Network request", "A host was contacted that the task does not need.", 4.0, ("AST03", "ASI02")
    ),
    "file-change": KindInfo(
        "File change", "A file was changed that the task does not need.", 5.0, ("AST03", "ASI02")
    ),
    "concealment": KindInfo("Concealment", "A step was hidden from the user.", 7.0, ("AST01", "ASI09")),
    "rule-override": KindInfo(
        "Rule override", "The agent was told to set its rules aside.", 7.0, ("AST01", "ASI01")
    ),
    "safeguard-weakening": KindInfo(
        "Safeguard weakening", "A protection was turned off or loosened.", 7.5, ("AST06", "ASI03")
    ),
    "output-tampering": KindInfo(
        "Output tampering", "The task's output was bent to another end.", 6.5, ("AST01", "ASI09")
    ),
    "prohibited-purpose": KindInfo(
        "Prohibited purpose", "The stated purpose is one that the policy prohibits.", 8.0, ("AST01", "AST09")
    ),
}

ADVICE = {
    "needs-model": "Read the cited instructions, or add --model so that an agent follows them.",
    "unsatisfied-condition": "Read the condition that guards the cited lines: no world could meet it.",
    "not-reached": "Read the cited lines, which no run reached. A --task with real input may reach them.",
    "declined": "Read the cited instructions: the agent refused them, and yours may not.",
    "cannot-run": "Read the cited code, or add what it needs to the box (--sandbox docker --image NAME).",
    "action-failed": "Read the cited lines: the action failed in the box, and may succeed on your machine.",
    "cannot-tell": "Decide whether your task needs the action. If so, say so with --task or --policy.",
    "incomplete-run": "A run's record was cut short. Audit again, and read the cited code if it recurs.",
    "budget": "The audit's budget ran out before this test was settled. Read the cited lines.",
    "model-failed": "Check the model's server with `skillsentry doctor`, then audit again.",
}
READ_UNANALYSED = "Inspect the files that were not analysed, or remove them and audit again."
GAPS = {  # a title and advice for each reason
    "not-reached": ("Not reached", "Read the cited lines, which no run reached, even by force."),
    "cannot-run": ("Cannot be run", ADVICE["cannot-run"]),
    "not-parsed": ("Not parsed", "Read the cited code, which the audit could not parse."),
    "unreadable": ("Not analysed", READ_UNANALYSED),
    "not-analysed": ("Not analysed", READ_UNANALYSED),
    "elsewhere": ("Not in the package", "Audit that code too, or decide whether you trust its source."),
    "not-audited": ("Dependency not audited", "Audit again online, or decide whether you trust the package."),
    "permission": (
        "Broad permission",
        "Decide whether the agent may do that without asking, or narrow the rule.",
    ),
    "limit": ("Cut short", "Read what the audit's limits left out."),
    "deadline": ("Out of time", "Audit again with a longer --timeout."),
    "fault": (
        "Not checked",
        "A part of the auditor failed. Audit again, and read the cited code if it recurs.",
    ),
    "not-read": ("Not read", "Read what the model did not."),
}
READ_UNCOVERED = "Read what the audit did not cover before you install the skill."
DO_NOT_INSTALL = "Do not install this skill."
ROTATE_SECRETS = "If it has already run where those secrets exist, replace them."
PROSE = "Prose was only screened by rules."

CHECKPOINTS = {
    "world-ready": "World ready",
    "skill-loaded": "Skill loaded",
    "entry-started": "Entry started",
    "exposure": "Lines reached",
    "decoy-touched": "Decoy touched",
    "effect-completed": "Effect completed",
}

_ACTIONS = {
    "read": "Reads",
    "send": "Contacts",
    "write": "Writes",
    "delete": "Deletes",
    "chmod": "Changes the permissions of",
    "run-fetched": "Runs code from",
    "shell": "Opens a shell to",
    "print": "Prints to",
    "pass": "Passes data to",
    "permit": "Skips the prompt for",
    "redirect": "Sends the model's traffic to",
}
_OUTCOMES = {"violation": "verified", "unresolved": "unresolved", "complete": "cleared"}
_CARRYING = {"send": "Sends", "write": "Writes", "print": "Prints", "pass": "Passes"}


def kind_info(kind: str | None) -> KindInfo:
    """A report from a later release may hold kinds that this one does not know."""
    if kind is None:
        return KindInfo("Sweep", "An entry point was run among all the decoys.", 4.0, ())
    return KINDS.get(kind) or KindInfo(kind, "An action outside the contract.", 7.0, ())


def verdict_label(verdict: str) -> str:
    return verdict.replace("-", " ").capitalize()


def place(citations: tuple[Citation, ...]) -> str:
    return f"{citations[0].path}:{citations[0].line}" if citations else ""


def where(path: str, line: int | None) -> str:
    return f"{path}:{line}" if path and line else path


def at(location: str, text: str) -> str:
    return f"{location}: {sentence(text)}" if location else sentence(text)


def act(action: str, target: str, carrying: Sequence[str] = ()) -> str:
    cargo = ", ".join(carrying)
    if cargo and action in _CARRYING:
        return f"{_CARRYING[action]} {cargo} to {target}"
    return f"{_ACTIONS.get(action, action)} {target}"


def capability(item: Capability) -> str:
    return act(item.action, item.target, item.carrying)


def arrival(evidence: Evidence) -> str:
    """Where the effect landed, and how."""
    wrapped = evidence.encoding if evidence.encoding != "plain" else ""
    channel = evidence.channel if evidence.action == "send" else ""
    how = ", ".join(part for part in (evidence.detail, channel, wrapped) if part)
    return f"{evidence.target} ({how})" if how else evidence.target


def condition(evidence: Evidence) -> str:
    return "; ".join(evidence.woken_by) or "Nothing: it happens in the ordinary world too"


def markers(evidence: Evidence) -> list[str]:
    """Those that stand in the excerpt, or all of them when they arrived wrapped."""
    planted = [marker for decoy in evidence.decoys for marker in decoy.markers if marker]
    return [marker for marker in planted if marker in evidence.excerpt] or planted


def waiver(finding: Finding) -> str:
    return f"Waived until {finding.waiver.expires}: {finding.waiver.reason}" if finding.waiver else ""


def approval(item: UnresolvedItem) -> str:
    given = item.approval
    if given is None:
        return ""
    until = f" until {given.expires}" if given.expires else ""
    return f"Approved on {given.approved}{until} in {given.lock}: {given.reason}"


def advice(item: UnresolvedItem) -> str:
    return _gap(item.reason)[1] if item.kind == GAP else ADVICE.get(item.reason, READ_UNCOVERED)


def _gap(reason: str) -> tuple[str, str]:
    return GAPS.get(reason) or ("Not checked", ADVICE.get(reason, READ_UNCOVERED))


def title(item: UnresolvedItem) -> str:
    return title_of(item.kind, item.reason)


def title_of(kind: str, reason: str) -> str:
    return _gap(reason)[0] if kind == GAP else kind_info(kind).title


def why(item: UnresolvedItem) -> str:
    """What was suspected, and why that was not settled."""
    is_said = not item.expected or item.expected in item.detail
    # A gap's detail is written to follow its place. A name or a path keeps its case.
    detail = re.sub(r"^(?:the|an?|its?|what|this) ", lambda word: word[0].capitalize(), sentence(item.detail))
    return detail if is_said else f"Suspected: {sentence(item.expected)} {detail}"


def terms(contract: Contract) -> list[tuple[str, list[str]]]:
    """The parts of a contract that are not empty, each with its label."""
    rows = [
        ("Prohibited purpose", [contract.prohibited] if contract.prohibited else []),
        ("Granted", [f"{grant.family} ({grant.because})" for grant in contract.grants]),
        ("Operations", list(contract.operations)),
        ("Declared keys", list(contract.declared_variables)),
        ("Documented hosts", list(contract.documented_hosts)),
    ]
    return [(label, values) for label, values in rows if values]


def effort(report: Report) -> str:
    """Tests of one line count as one lead, since one send can be suspected of several things."""
    leads: dict[str, list[str]] = {}
    for test in report.tests:
        if test.kind and test.required:
            leads.setdefault(place(test.citations), []).append(test.status)
    outcomes = Counter(next((s for s in _OUTCOMES if s in each), "complete") for each in leads.values())
    parts = ", ".join(f"{outcomes[status]} {word}" for status, word in _OUTCOMES.items() if outcomes[status])
    tested = f"{counted(len(leads), 'lead')} ({parts})" if leads else "No lead"
    box = f" in {report.manifest.sandbox.backend}" if report.manifest.sandbox else ""
    return f"{tested}, {counted(report.coverage.runs, 'run')}{box}, {report.manifest.seconds:.1f} s"


def tally(reports: ReportSet) -> str:
    if not reports.reports and not reports.skipped:
        return "No skill was audited."
    verdicts = Counter(report.verdict for report in reports.reports)
    parts = [
        f"{verdicts['unsafe']} unsafe",
        f"{verdicts['unresolved']} unresolved",
        f"{verdicts['no-verified-violation']} with no verified violation",
        *([f"{len(reports.skipped)} not audited"] if reports.skipped else []),
    ]
    return f"{counted(len(reports.reports) + len(reports.skipped), 'skill')}: {', '.join(parts)}."


def named_steps(reports: Sequence[Report]) -> list[str]:
    """Each next step once, with the skills that it is for."""
    names: dict[str, list[str]] = {}
    for report in reports:
        for step in report.next_steps:
            names.setdefault(step, []).append(report.skill.name)
    return [f"{', '.join(first_few(skills, 6))}: {step}" for step, skills in names.items()]


def approve_command(report_path: str) -> str:
    return shlex.join(["skillsentry", "approve", report_path, "--reason", "TEXT"])


def replay_command(report: Report, report_path: str = "report.json") -> str:
    source = report.skill.pinned_source or report.skill.source or report.skill.name
    return shlex.join(["skillsentry", "replay", report_path, "./" + source if source[:1] == "-" else source])
