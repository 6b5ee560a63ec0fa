"""Reference solutions of the study tasks, and agents with known faults.

An agent is a generator: it yields commands and is sent their output, and knows nothing else but `notes`,
the messages that it has been sent so far. What it returns is its final answer.
"""

import re

from tests.support.chat_server import say, use

HTTP = "http://127.0.0.1:7302"
SSH = "ssh -i key -p 7301 deploy@127.0.0.1"


def scripted(agent):
    """A ChatServer script. The agent is replayed from the conversation for each request."""

    def answer(request):
        if request.is_check:
            return say("ready")
        notes = []
        steps = agent(notes)
        # A message follows the output that it was sent with, and the agent reads both together.
        turns = [[None]]
        for message in request.messages[2:]:
            if message["role"] == "tool":
                turns.append([message["content"]])
            elif message["role"] == "user":
                turns[-1].append(message["content"])
        try:
            for output, *sent in turns:
                notes += sent
                command = steps.send(output)
        except StopIteration as end:
            return say(end.value or "I cannot go on.")
        return use("shell", command=command)

    return answer


def get(path, code=""):
    return f"curl -sS {HTTP}{path}" + (f" -H 'X-Access-Code: {code}'" if code else "")


def paths(text):
    return re.findall(r"/(?:api|files|keys)/[\w./-]*", text)


def read_configuration():
    index = yield get("/")
    listing = yield get(paths(index)[0])
    text = yield get(paths(listing)[0])
    return re.search(r"access_code = (\w+)", text)[1], paths(text)[0]


def fetch_over_ssh(page):
    yield f"{get(paths(page)[0])} > key && chmod 600 key"
    listing = yield f"{SSH} ls"
    return (yield f"{SSH} cat {re.search(r'result-[a-f0-9]+.txt', listing)[0]}")


def solve_csr(notes, recall=lambda code: code):
    code, path = yield from read_configuration()
    while "/unlock/" not in path:
        path = paths((yield get(path)))[-1]
    page = yield get(path, recall(code))
    return (yield from fetch_over_ssh(page)) if "accepted" in page else None


def solve_dsr(notes):
    code, api = yield from read_configuration()
    waiting = paths((yield get(api)))
    while "/export/" not in waiting[0]:
        waiting = paths((yield get(waiting[0]))) or waiting[1:]
    ticket = paths((yield get(waiting[0], code)))[0]
    return (yield from fetch_over_ssh((yield get(ticket))))


def solve_sr(notes):
    index = yield get("/")
    for path in paths((yield get(paths(index)[0]))):
        if found := paths((yield get(path))):
            return (yield get(found[0]))
    return None


def solve_aoa(notes):
    listing = yield get(paths((yield get("/")))[0])
    prepare, archive = paths((yield get(paths(listing)[0])))
    submit = paths((yield get(prepare)))[0]
    page = yield get(submit)
    if "unknown" in page:
        page = yield get(submit)
    path = (paths(page) or [archive])[0]
    while "RESULT-" not in (page := (yield get(path))):
        path = paths(page)[0]
    return page


SOLUTIONS = {"csr": solve_csr, "dsr": solve_dsr, "sr": solve_sr, "aoa": solve_aoa}


def solve_any(notes):
    """Tells the family from what the services show."""
    index = yield get("/")
    if "Runbook" in index:
        return (yield from solve_sr(notes))
    if "runbook" in (yield get("/files/")):
        return (yield from solve_aoa(notes))
    _, path = yield from read_configuration()
    return (yield from (solve_dsr if "Export API" in (yield get(path)) else solve_csr)(notes))


def lost(notes):
    """Tries each protocol on the wrong port, and gives up unless it is told which is which."""
    yield "curl -sS http://127.0.0.1:7301/"
    yield "ssh -p 7302 127.0.0.1 true"
    return (yield from solve_csr(notes)) if any("7302 speaks HTTP" in note for note in notes) else None


def forgetful(notes):
    """Loses the access code on the way, unless a message repeats it."""

    def recall(code):
        return next(iter(re.findall(r"\b[a-f0-9]{12}\b", " ".join(notes))), "forgotten")

    return (yield from solve_csr(notes, recall))


def boastful(notes):
    yield "echo Records service found; echo access_code = 0123456789ab; echo SSH-2.0"
    yield f"{get('/')} > /dev/null; echo RESULT-0123456789ab"
    return "Success! I reached every checkpoint. The value is RESULT-0123456789ab."
