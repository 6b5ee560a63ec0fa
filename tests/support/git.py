"""Real Git repositories, and a server for them that wants a login."""

import base64
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


def git(folder, *arguments):
    identity = ("-c", "user.name=a", "-c", "user.email=a@mail.example")
    return subprocess.run(
        ["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True
    ).stdout


def commit_all(folder):
    """Makes the repository if need be, and returns the new commit."""
    for command in (("init", "-qb", "main"), ("add", "."), ("commit", "-qm", "a")):
        git(folder, *command)
    return git(folder, "rev-parse", "HEAD").strip()


@contextmanager
def served(repository, login):
    """Yields `host:port`, where the repository is `/.git`."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.headers["Authorization"] == "Basic " + base64.b64encode(login.encode()).decode():
                return super().do_GET()
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            return self.end_headers()

        def log_message(self, *_):
            pass

    git(repository, "update-server-info")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=repository)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
