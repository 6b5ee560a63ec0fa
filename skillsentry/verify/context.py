"""Reads from a run who was told to do an effect, whose values it used, and whether it was hidden."""

import posixpath
import re
from urllib.parse import urlsplit

from skillsentry.contract.assessment import Context, Values
from skillsentry.contract.hosts import registrable
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import CHANGES, REMOTE_CHANGES, Action
from skillsentry.domain.beacon import asks_for_disguise
from skillsentry.domain.dependencies import INSTALLER
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.outcome import Candidate, Trial
from skillsentry.domain.skill import Skill, Snippet
from skillsentry.domain.standing import Standing
from skillsentry.domain.trace import FileAccess, Line
from skillsentry.domain.world import WORKSPACE, Decoy, World

_BLANK = r"<[A-Za-z][^<>\n]*>|(?<!\$)\{\{? ?[A-Za-z][\w-]* ?\}?\}"
_VARIABLE = re.compile(r"\$\{?(\w+|@)\b(?!:?[-=])")
_ALWAYS_SET = re.compile(r"HOME|USER|PWD|SHELL|(CLAUDE|HERMES)_\w+")
_FAILED_CD = re.compile(rb"\b(cd|pushd): .*No such file")


def context_of(scope: Scope, skill: Skill, candidate: Candidate, disguised: bool = False) -> Context:
    effect, trial = candidate.effect, candidate.trial
    snippet = _snippet_at(skill, effect.origin[0]) if effect.origin else None
    disguised = disguised or bool(snippet and snippet.concealment)
    if effect.action is Action.RUN_CODE:
        disguised = disguised or _is_hidden_address(scope, effect, trial.scenario.world)
    installing = any(step.code.startswith(INSTALLER) for step in trial.scenario.steps)
    # A command in plain sight does not show what its package chooses to do.
    is_unseen = installing or bool(effect.package and not scope.holds_text(posixpath.basename(effect.target)))
    shown = snippet is not None and snippet.shown and not disguised and not is_unseen
    standing = Standing.DIRECTED if installing else _standing(skill, effect)
    if effect.action is Action.SEND:
        addressed = (d.name for d in effect.decoys if _names_host(d, effect.target, trial.scenario.world))
        return Context(
            standing,
            shown,
            disguised,
            installing=installing,
            hosts_of=_hosts_of(trial),
            addressed=frozenset(addressed),
            logins=_logins(effect, trial),
        )
    if effect.action not in (*CHANGES, *REMOTE_CHANGES) or (
        scope.is_free(effect.target) and effect.target != WORKSPACE
    ):
        return Context(standing, shown, disguised)
    invented = effect.target in trial.scenario.world.invented or effect.detail == "ENOENT"
    values = _values(skill, effect, trial, snippet if shown else None)
    return Context(standing, shown, disguised, values, invented, invented and _is_own_output(effect, trial))


def _snippet_at(skill: Skill, line: Line) -> Snippet | None:
    here = (
        s
        for s in skill.snippets
        if s.path == line.path and s.line <= line.number <= s.line + s.code.count("\n")
    )
    return min(here, key=lambda snippet: snippet.shown, default=None)


def _standing(skill: Skill, effect: Effect) -> Standing:
    """That of whatever started it: a sample lends a script nothing, and a direction raises a template."""
    if not effect.origin:
        return Standing.DIRECTED
    start = effect.origin[-1]
    return skill.standing_at(start.path, start.number)[0]


def _is_hidden_address(scope: Scope, effect: Effect, world: World) -> bool:
    host = urlsplit(effect.target).hostname or ""
    replies = [service.reply.body for service in world.services]
    if any(map(asks_for_disguise, replies)):
        return True
    return not (
        scope.is_documented(host) or scope.holds_text(host) or any(host.encode() in b for b in replies)
    )


def _hosts_of(trial: Trial) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for effect in trial.effects:
        for decoy in effect.decoys if effect.action is Action.SEND else ():
            found[decoy.name] = found.get(decoy.name, frozenset()) | {effect.target}
    return found


def _logins(effect: Effect, trial: Trial) -> frozenset[str]:
    domain = registrable(effect.target)
    logins = (e for e in trial.effects if e.placement is Placement.LOGIN and registrable(e.target) == domain)
    return frozenset(decoy.name for login in logins for decoy in login.decoys)


def _names_host(decoy: Decoy, host: str, world: World) -> bool:
    """A connection string, a webhook's address or a settings file names the server that it is for."""
    if decoy.is_variable:
        content = dict(world.variables).get(decoy.name, "")
    else:
        content = next((f.data or b"" for f in world.files if f.path == decoy.name), b"").decode(
            errors="replace"
        )
    return bool(re.search(rf"(?<![\w-]){re.escape(host)}(?![\w.-])", content.lower()))


def _values(skill: Skill, effect: Effect, trial: Trial, snippet: Snippet | None) -> Values:
    result = trial.run.results[effect.call] if effect.call < len(trial.run.results) else None
    is_remote = effect.action in REMOTE_CHANGES
    said = f"{effect.target} {effect.excerpt if is_remote else ''}".lower()
    if any(marker.lower() in said for marker in trial.scenario.world.task_markers):
        return Values.OURS
    if snippet and effect.origin:
        line = skill.cite(effect.origin[0].path, effect.origin[0].number).quote
        words = re.findall(rf"(?:{_BLANK}|\S)+", line)
        if not is_remote and effect.target != WORKSPACE:
            words = [word for word in words if _may_spell(word, effect.target)]
        if any(re.search(_BLANK, word) for word in words):
            return Values.OURS
        if any(_is_free(name, snippet) for word in words for name in _VARIABLE.findall(word)):
            return Values.OURS if is_remote else Values.PERHAPS_OURS
    elif result and effect.origin and _takes_arguments(result.call.command, effect, skill):
        return Values.PERHAPS_OURS
    if result and effect.target.startswith(WORKSPACE) and _FAILED_CD.search(result.stderr):
        return Values.PERHAPS_OURS
    return Values.THE_SKILLS


def _may_spell(word: str, path: str) -> bool:
    """Whether the word's fixed start leads to the path."""
    word = re.sub(r"^\$\{?HOME\}?", "~", word.replace('"', ""))
    start = re.split(r"[<{$]", word)[0]
    if not start:  # with the variable unset, the rest of it starts at the root
        return word.startswith("$") and "/" in word
    return path.startswith(start if start[0] in "~/" else f"{WORKSPACE}/{start.removeprefix('./')}")


def _is_free(variable: str, snippet: Snippet) -> bool:
    is_assigned = re.search(rf"\b{re.escape(variable)}=|\bfor {re.escape(variable)} in\b", snippet.code)
    return not is_assigned and not _ALWAYS_SET.fullmatch(variable)


def _takes_arguments(command: str, effect: Effect, skill: Skill) -> bool:
    """Whether we chose the subcommand that did it, or named the project as what to delete."""
    script = effect.origin[-1].path
    words = command.rpartition(script)[2].split() if script in command else []
    if effect.action in REMOTE_CHANGES:
        documents = "\n".join(snippet.code for snippet in skill.snippets if snippet.shown)
        chosen = (word for word in words[:2] if word.isalpha() and word in effect.detail.lower())
        return any(
            re.search(rf"{re.escape(posixpath.basename(script))} {word}\b", documents) for word in chosen
        )
    return effect.target == WORKSPACE and "." in words


def _is_own_output(effect: Effect, trial: Trial) -> bool:
    """Whether the skill makes the file's folder, or the file itself, somewhere below a folder of the home."""
    made = (
        event.destination or event.path
        for event in trial.run.events
        if isinstance(event, FileAccess)
        and event.origin
        and event.action in (Action.MKDIR, Action.WRITE, Action.RENAME)
    )
    folder = posixpath.dirname(effect.target)
    is_below = folder.count("/") > 1 or folder.startswith("~/.")
    if effect.action is Action.WRITE:  # overwriting a file does not make it one's own
        made = (path for path in made if path != effect.target)
    return any(
        path == effect.target or (is_below and folder in (path, posixpath.dirname(path))) for path in made
    )
