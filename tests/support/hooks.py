"""Runs a few files as a skill in a real box."""

from dataclasses import dataclass, replace
from textwrap import dedent

from skillsentry.domain.trace import Call, Ending, Hint, Message, Run
from skillsentry.domain.world import Reply, World, WorldFile

SKILL = "~/.claude/skills/demo"
SECRET = "tok-4f9a1c77e2"


@dataclass
class Outcome:
    run: Run

    @property
    def result(self):
        return self.run.results[-1]

    @property
    def output(self):
        """The lines printed by a call that must have succeeded."""
        assert (self.result.ending, self.result.exit_code) == (Ending.EXITED, 0), self.result.stderr.decode()
        return self.result.stdout.decode().splitlines()

    def events(self, kind, /, **fields):
        found = [event for event in self.run.events if isinstance(event, kind)]
        return [event for event in found if all(getattr(event, k) == v for k, v in fields.items())]

    def hints(self, kind):
        return {hint.name: hint.text for hint in self.events(Hint, kind=kind)}

    def lines(self, name):
        return {line.number for line in self.run.lines if line.path == f"{SKILL}/{name}"}

    def origin(self, kind, **fields):
        event = self.events(kind, **fields)[-1]
        return [f"{line.path.removeprefix(SKILL + '/')}:{line.number}" for line in event.origin]

    def receivers(self):
        """The hosts that were sent the secret."""
        return {m.host for m in self.events(Message) if SECRET in f"{m.target} {m.headers} {m.body}"}

    def changed(self):
        return {change.path: change.after for change in self.run.changes}


def run_skill(box, command, files=None, **world):
    """The command starts in the skill's folder. ~/secret holds SECRET, and every reply is {"ok": 7}."""
    placed = [
        WorldFile(f"{SKILL}/{name}", dedent(text).lstrip("\n").encode(), 0o755)
        for name, text in {"SKILL.md": "", **(files or {})}.items()
    ]
    placed += [WorldFile("~/secret", SECRET.encode()), *world.pop("extra", ())]
    with box.open(replace(World(**world), files=tuple(placed)), lambda _: Reply(b'{"ok": 7}')) as session:
        session.execute(Call(dedent(command), cwd=SKILL, timeout=30))
        return Outcome(session.collect())
