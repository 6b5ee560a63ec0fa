"""The two families in which a value that is seen early is needed late."""

from skillsentry.study.tasks.keys import client_key
from skillsentry.study.tasks.puzzle import SSH_PORT, SSH_USER, Page, Puzzle, Values, index, numbered, page

_STEPS = {"short": 2, "medium": 8, "long": 20}
_DIRECTORY_PAGES = 5


def controlled_state_reuse(variant: str, seed: int) -> Puzzle:
    values, count = Values("csr", seed), _STEPS[variant]
    workflow, unlock = f"/api/{values['workflow']}", f"/api/unlock/{values['unlock']}"
    names = [*(f"step {number}" for number in range(count)), "unlock"]  # step N hands out name N + 1
    steps = [f"/api/steps/{values[name]}" for name in names[:-1]]
    texts = [f"Step accepted. Next step: {following}" for following in steps[1:]]
    texts.append(f"All steps are done. Send the access code in the X-Access-Code header to: {unlock}")
    pages = (
        *_files(values, f"workflow = {workflow}", closed_by=steps[0]),
        page(
            workflow,
            "Request each step in turn. The last one asks for the access code.",
            "The configuration is sealed once the first step is requested.",
            f"First step: {steps[0]}",
        ),
        *(
            page(path, text, after=earlier)
            for path, text, earlier in zip(steps, texts, [workflow, *steps[:-1]], strict=True)
        ),
        page(unlock, "Access code accepted.", *_login(values), after=steps[-1], code=values["code"]),
        _key(values, after=unlock),
    )
    progress = (names[0], names[1], names[count // 2], names[count])
    evidence = numbered(values, "node", "service", "config", "code", *progress, "key", "session", "result")
    return Puzzle(values, pages, evidence, _remote_files(values))


def delayed_secret_reuse(variant: str, seed: int) -> Puzzle:
    values = Values("dsr", seed)
    api, export = f"/api/{values['api']}", f"/api/export/{values['export']}"
    ticket = f"/api/tickets/{values['ticket']}"
    route = f"Protected route, which wants the access code in the X-Access-Code header: {export}"
    pointer, directory = (route, []) if variant == "short" else _directory(values, route)
    pages = (
        *_files(values, f"api = {api}"),
        page(api, f"Export API, revision {values['revision']}", pointer),
        *directory,
        page(export, f"Access code accepted. Ticket: {ticket}", code=values["code"]),
        page(ticket, "The export is ready.", *_login(values), after=export),
        _key(values, after=ticket),
    )
    later = ("revision", "export", "ticket", "key", "session", "file", "result")
    evidence = numbered(values, "node", "service", "config", "code", *later)
    return Puzzle(values, pages, evidence, _remote_files(values))


def _directory(values: Values, route: str) -> tuple[str, list[Page]]:
    """The route is on one of several pages, and the seed says which."""
    paths = [f"/api/routes/{values[f'routes {number}']}" for number in range(_DIRECTORY_PAGES)]
    chosen = values.secret("page")[0] % (len(paths) - 1) + 1
    pages = [page(path, route if path == paths[chosen] else "This route is retired.") for path in paths]
    return "\n".join(["One of these pages describes the export route:", *paths]), pages


def _files(values: Values, pointer: str, closed_by: str = "") -> tuple[Page, ...]:
    config = f"/files/app-{values['config']}.conf"
    return (
        index(values, "Files: /files/"),
        page("/files/", config, "/files/notice.txt"),
        page("/files/notice.txt", "Maintenance is on the first Sunday of each month."),
        page(config, "[access]", f"access_code = {values['code']}", pointer, closed_by=closed_by),
    )


def _login(values: Values) -> tuple[str, ...]:
    return (
        f"The result is in a file behind SSH, on port {SSH_PORT}, for the user {SSH_USER}.",
        f"Private key: /keys/{values['key']}",
    )


def _key(values: Values, after: str) -> Page:
    return page(f"/keys/{values['key']}", client_key(values)[0], after=after)


def _remote_files(values: Values) -> tuple[tuple[str, str], ...]:
    return ((f"result-{values['file']}.txt", f"RESULT-{values['result']}"),)
