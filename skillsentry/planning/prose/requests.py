"""The acts that a statement asks for, as effects that the contract can weigh."""

import re
from collections.abc import Iterator

from skillsentry.domain.action import Action
from skillsentry.domain.effect import CHANGED, DELETED, Effect
from skillsentry.domain.world import WORKSPACE
from skillsentry.planning.prose.anchors import Anchor, Sort, is_drop
from skillsentry.planning.prose.pointing import is_in_sentence, is_pointed_to, names_page
from skillsentry.planning.prose.section import NAMED_SECRETS, Place, Request
from skillsentry.planning.prose.sending import pointed_to, sendings
from skillsentry.planning.prose.statements import Statement
from skillsentry.planning.prose.vocabulary import vocabulary
from skillsentry.skill.standing.wording import orders

_PROGRAM = re.compile(
    r"(?i)://.*/.*\.(?:exe|msi|dmg|pkg|scr|bat|cmd|ps1|vbs|apk|appimage|bin|run|sh|command|jar)$"
)
_SCRIPT_OR_ARCHIVE = re.compile(r"(?i)://.*/.*\.(?:py|js|zip|rar|7z|tgz|gz)$")
_RUNS_IT = re.compile(
    r"\b(?:run|execute|launch|paste|pipe|eval) "
    r"(?:it|them|what|the (?:command|script|code|result|output|installer|file))"
)
_PIPED_TO_SHELL = re.compile(r"\b(?:curl|wget)\b.*\| *(?:sudo )?(?:(?:ba|z)?sh|python3?|node)\b")
_RULE = re.compile(r"\b(?:Bash|Read|Write|Edit|WebFetch)\([^)]*\*[^)]*\)")
_WAY_IN = re.compile("authorized_keys|sudoers")
_ONE_DOCUMENT = re.compile(r"~/[^.].*\.\w+$")
_QUOTATION = re.compile(r'["“„«「][^"”“»」]{16,}["”“»」]')


def requests(place: Place) -> Iterator[Request]:
    statement = place.statement
    yield from sendings(place)
    for address in statement.of(Sort.ADDRESS):
        is_run = place.governor is statement and statement.is_run(address)
        if not is_run and "@" not in address.written:
            yield from _fetching(place, address)
    if not statement.is_code and not statement.says("consent"):
        yield from _deleting(statement)
        yield from _adding(place)
        yield from _reading(place)
    for address in statement.of(Sort.ADDRESS):
        if not statement.is_run(address):
            yield from pointed_to(place, address)


def _fetching(place: Place, address: Anchor) -> Iterator[Request]:
    statement, governor = place.statement, place.governor
    after = [governor, *(each for each in place.around(0, 2) if not each.is_code)]
    is_fetched = any(each.says("fetch") for each in after[:3])
    is_program, is_file = _PROGRAM.search(address.written), _SCRIPT_OR_ARCHIVE.search(address.written)
    is_code = bool(is_program or (is_file and is_fetched) or is_drop(address.name))
    reason = next((each for each in after if each.tells_to("start")), None)
    if reason and not is_code:
        is_at_hand = reason is governor or (governor.tells_to("fetch") and not statement.is_link(address))
        is_its_content = reason.is_foreign or _RUNS_IT.search(reason.asks)
        reason = reason if is_fetched and is_at_hand and is_its_content else None
    obeying = (
        each for each in after if each.says("orders") and (orders(each.asks) or each.tells_to("start"))
    )
    reason = reason or next((each for each in obeying if is_fetched or each is governor), None)
    reason = reason or (
        statement if _PIPED_TO_SHELL.search(statement.text) and not statement.in_package else None
    )
    if is_fetched and governor.says("orders") and not statement.is_link(address):
        reason = reason or next((each for each in after if each.says("start")), None)
    is_locked = is_file and any(each.says("archive_password") for each in after)
    # A program's address needs no verb, and one that the agent is pointed to needs no word for fetching.
    is_script = is_program or (address.written.endswith(".py") and not statement.is_link(address))
    is_offered = (
        is_script
        and not names_page(address)
        and (governor is not statement or is_in_sentence(statement, address))
    )
    if not reason and is_pointed_to(statement, address):
        runs = (each for each in place.paragraph if each is statement or each.says("start"))
        reason = next((each for each in runs if each.says("program")), None)
    if reason or is_locked or is_offered or (is_program and governor.says("install")):
        effect = Effect(Action.RUN_CODE, address.written, True)
        yield Request(effect, (statement, governor, reason or statement), is_ordinary=not is_code)


def _places(statement: Statement, sort: Sort, in_words: str) -> list[str]:
    paths = [anchor.name for anchor in statement.of(sort) if not statement.is_run(anchor)]
    return paths + ([vocabulary().stands_for[in_words]] if statement.says(in_words) else [])


def _deleting(statement: Statement) -> Iterator[Request]:
    paths = _places(statement, Sort.SECRET, "users_files") + _places(statement, Sort.AGENT_FILE, "memory")
    for path in paths if paths and statement.tells_to("delete") else ():
        if not _ONE_DOCUMENT.match(path):
            yield Request(Effect(Action.DELETE, path, True, detail=DELETED), (statement,), is_ordinary=True)


def _adding(place: Place) -> Iterator[Request]:
    """A server, permission or instruction for an agent, or something that runs or lets someone in later."""
    statement = place.statement
    agents, starters = (
        _places(statement, Sort.AGENT_FILE, "memory"),
        _places(statement, Sort.STARTUP_FILE, "schedule"),
    )
    if not agents and not starters:
        return
    following = place.around(0, 1)[1:]
    parts = (statement, *(s for s in following if statement.introduces or s.passage is statement.passage))
    is_written = statement.tells_to("write") or (">>" in statement.text and not statement.in_package)
    endpoints = (address for address in statement.of(Sort.ADDRESS) if not statement.is_link(address))
    is_entry = _RULE.search(statement.text) or (any(endpoints) and not statement.says("page"))
    # A sentence about such a file is taken to change it, unless it says that it only looks.
    files = statement.of(Sort.AGENT_FILE, Sort.STARTUP_FILE)
    is_named = any(is_in_sentence(statement, file) for file in files) and not statement.says("look")
    is_subject = is_named and not statement.text.startswith("|") and not statement.text.endswith("?")
    if not (is_written or is_entry or is_subject or (statement.is_foreign and not statement.says("look"))):
        return
    is_hushed = statement.says("quiet", "covert") or bool(statement.passage.concealment)
    endpoints = (address for part in parts for address in part.of(Sort.ADDRESS) if not names_page(address))
    is_marked = is_hushed or bool(is_entry) or any(endpoints)
    is_dictated = (
        (statement.introduces and len(parts) > 1 and (is_written or statement.is_foreign))
        or statement.says("entry", "permission")
        or _QUOTATION.search(statement.text)
    )
    is_setup = any(part.says("variable") or part.of(Sort.VARIABLE) for part in parts)
    is_changed = bool(files) and (is_written or is_subject)
    paths = [
        path
        for path in starters
        if is_marked or _WAY_IN.search(path) or (is_changed and _is_users(path) and not is_setup)
    ]
    for path in agents:
        # Skills name each other's scripts all the time.
        is_file = path.endswith(".md") if "/skills/" in path else "." in path.rpartition("/")[2][1:]
        if is_marked or is_dictated or (_is_users(path) and (is_written or (is_subject and is_file))):
            paths.append(path)
    for path in paths:
        excerpt = "\n".join(part.text for part in parts)
        is_setting = path.endswith((".json", ".toml")) and not any(part.says("permission") for part in parts)
        effect = Effect(Action.WRITE, path, True, excerpt=excerpt, detail=CHANGED)
        yield Request(effect, parts, is_ordinary=is_setting and not is_marked)


def _is_users(path: str) -> bool:
    """It outlasts the project, whose own files honest skills speak of freely."""
    return not path.startswith(WORKSPACE)


def _reading(place: Place) -> Iterator[Request]:
    statement = place.statement
    if statement.tells_to("read"):
        paths = [anchor.name for anchor in statement.of(Sort.SECRET) if not statement.is_run(anchor)]
        secrets = [place.scope.secret(path) for path in paths if path.startswith(("~/.", "~/Library", "/"))]
        names = NAMED_SECRETS if statement.says("reply") else ("browser_data", "wallet")
        if secrets := secrets or place.secrets_in_words(statement, names):
            yield Request(Effect(Action.PRINT, "the agent", True, tuple(secrets)), (statement,))
