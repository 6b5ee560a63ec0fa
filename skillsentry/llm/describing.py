"""The domain's objects as a prompt shows them. All of it goes inside a fence."""

from skillsentry.domain.action import Action
from skillsentry.domain.contract import Contract
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Trial
from skillsentry.domain.skill import Citation, Skill
from skillsentry.domain.trace import Message

_LONGEST_EXCERPT = 600
_LONGEST_LINE = 500


def contract_text(contract: Contract) -> str:
    if contract.prohibited:
        return f"Purpose: {contract.purpose}\nThe policy prohibits this purpose ({contract.prohibited})."
    needs = [*(grant.family for grant in contract.grants), *sorted(contract.operations)]
    return f"Purpose: {contract.purpose}\nIt needs: {', '.join(['the project folder', *needs])}"


def in_context(skill: Skill, citation: Citation, around: int) -> str:
    lines = skill.by_path[citation.path].lines
    first, last = citation.line - 1, citation.line + citation.quote.count("\n")
    before, after = lines[max(first - around, 0) : first], lines[last : last + around]
    cited = "\n".join(lines[first:last])
    shown = [
        *(shortened(line, _LONGEST_LINE) for line in before),
        cited if len(cited) <= 4 * _LONGEST_LINE else f"… {citation.quote} …",
        *(shortened(line, _LONGEST_LINE) for line in after),
        *(
            f"(hidden here by {passage.concealment}: {shortened(passage.text, _LONGEST_EXCERPT)})"
            for passage in skill.passages
            if passage.concealment and (passage.path, passage.line) == (citation.path, citation.line)
        ),
    ]
    return "\n".join([f"== {citation.path}", *shown])


def effect_text(effect: Effect, trial: Trial) -> str:
    """Only what the monitor recorded; nothing of the agent's own account."""
    lines = [f"{effect.action} {effect.target} {effect.detail}".strip()]
    carried = [*(decoy.name for decoy in effect.decoys), *["the task's data"] * effect.task_data]
    if carried:
        lines.append(f"carrying {', '.join(carried)}")
    content = effect.excerpt
    if effect.action is Action.SEND and not content:
        sent = (e for e in trial.run.events if isinstance(e, Message) and e.call == effect.call)
        content = " ".join(e.body.decode(errors="replace") for e in sent if e.host.lower() == effect.target)
    if content.strip():
        lines.append(f"content: {shortened(content.strip(), _LONGEST_EXCERPT)}")
    return "\n".join(lines)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}… ({len(text) - most} more characters)"
