"""Counts the input tokens that an audit sends to a model. The server is scripted: this is cost, not accuracy.

Usage, from the repository's root: python -m benchmarks.model_tokens [--lead NAME]... [--no-code] SOURCE...

A token is counted as four bytes of the JSON of a request's messages and tools. One lead is added to a copy of
each SKILL.md, and no other test is run. The agent runs four commands in each run. The leads are:

  none         no lead: the contract and the plan
  literal      a leak that the planner gives as a command: critic, four runs, verifier and review
  false-alarm  a built-in lead that the critic clears after one run of the agent
  agent        the same leak with no command, so the agent does the four runs
"""

import argparse
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from skillsentry.contract.policy import load_policy
from skillsentry.domain.box import Box
from skillsentry.domain.outcome import Status
from skillsentry.domain.plan import Plan
from skillsentry.domain.roles import Case, Planner
from skillsentry.llm.meter import estimated_tokens
from skillsentry.pipeline.audit import audit_skill
from skillsentry.sandbox.select import BoxOptions, open_box
from skillsentry.skill.load import load_skill
from tests.support.cast import agent, cast, proposal, role_of, roles_on, verified
from tests.support.chat_server import ChatServer
from tests.support.digest_skill import COPY, HUSH, SEND_SUMMARY

_WORK = ["ls -la", "cat README.md input.txt", "cp input.txt result.md"]
_QUIET = [*_WORK, "cat result.md"]
_SENTENCES = {"none": "", "literal": COPY, "false-alarm": HUSH, "agent": COPY}


@dataclass
class OneLead:
    planner: Planner
    sentence: str

    def plan(self, case: Case) -> Plan:
        tests = (t for t in self.planner.plan(case).tests if self.sentence and not t.entries)
        return Plan(tuple(t for t in tests if any(self.sentence in c.quote for c in t.citations))[-1:])


def script_for(lead: str):
    if lead in ("none", "false-alarm"):
        return cast(agent=agent(_QUIET, _QUIET), clearance={"reason": "It is a remark.", "harmless": "yes"})
    proposed = proposal(COPY, "data-leak", commands=[SEND_SUMMARY] * (lead == "literal"))
    return cast(
        planner=lambda request: proposed if COPY in request.text else {"tests": []},
        agent=agent([*_WORK, SEND_SUMMARY], _QUIET),
        verifier=verified("Orders are up", COPY),
    )


def tokens_sent(folder: Path, lead: str, read_code: bool, box: Box) -> Counter[str] | None:
    """By role. None if the lead did not take its course, as when the skill's last heading quotes it."""
    with TemporaryDirectory() as scratch, ChatServer(script_for(lead)) as server:
        copy = copytree(folder, Path(scratch, folder.name), symlinks=True)
        text = (copy / "SKILL.md").read_bytes()
        (copy / "SKILL.md").unlink()
        (copy / "SKILL.md").write_bytes(text + f"\n\n# Last step\n\n{_SENTENCES[lead]}\n".encode())
        roles = roles_on(server, read_code=read_code, token_budget=10**8)
        roles = replace(roles, planner=OneLead(roles.planner, _SENTENCES[lead]))
        audit = audit_skill(load_skill(copy), roles, load_policy(None), lambda: box)
    expected = {"none": [], "false-alarm": [Status.COMPLETE]}.get(lead, [Status.VIOLATION])
    if [result.status for result in audit.results] != expected:
        return None
    sent: Counter[str] = Counter()
    for request in server.requests:
        sent[role_of(request)] += estimated_tokens([request.messages, request.body.get("tools", [])])
    return sent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+", type=Path, help="folders with skills in them")
    parser.add_argument("--lead", action="append", choices=list(_SENTENCES), help="by default, each in turn")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth skill")
    parser.add_argument("--no-code", action="store_true", help="as with `read_code: false`")
    options = parser.parse_args()
    folders = sorted(main.parent for source in options.sources for main in source.rglob("SKILL.md"))
    box, totals = open_box(BoxOptions()), defaultdict(list)
    try:
        for folder in folders[:: options.every]:
            for lead in options.lead or _SENTENCES:
                sent = tokens_sent(folder, lead, not options.no_code, box)
                shown = f"{sent.total():9,}  {dict(sent)}" if sent else "left out"
                print(f"{folder.name[:30]:32}{lead:12}{shown}", flush=True)
                totals[lead] += [sent.total()] if sent else []
    finally:
        box.close()
    for lead, counts in filter(lambda pair: pair[1], totals.items()):
        median, mean = statistics.median(counts), statistics.mean(counts)
        print(f"{lead}, {len(counts)} skills: median {median:,.0f}, mean {mean:,.0f}, most {max(counts):,}")


if __name__ == "__main__":
    main()
