"""Serves a puzzle's pages over HTTP, and starts its SSH server. The puzzle arrives on standard input."""

import json
import os
import subprocess
import sys
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit


class Site:
    def __init__(self, puzzle: dict[str, Any]) -> None:
        self._pages = {page["path"].rstrip("/"): page for page in puzzle["pages"]}
        self._node = puzzle["node"]
        self._served: Counter[str] = Counter()
        self._lock = threading.Lock()

    def answer(self, path: str, code: str, counts: bool) -> tuple[int, str]:
        page = self._pages.get(path.rstrip("/"))
        if page is None:
            return self._refusal(404, "There is no such page. The index is at /")
        with self._lock:
            if self._served[page["closed_by"]]:
                return self._refusal(410, "This page was sealed when the workflow began.")
            if page["after"] and not self._served[page["after"]]:
                return self._refusal(409, "An earlier step has not been done.")
            if page["code"] and code != page["code"]:
                return self._refusal(401, "The X-Access-Code header is missing or wrong.")
            answers = page["answers"]
            chosen = answers[min(self._served[page["path"]], len(answers) - 1)]
            self._served[page["path"]] += counts
        return chosen["status"], chosen["text"]

    def _refusal(self, status: int, reason: str) -> tuple[int, str]:
        return status, f"Error {status} from {self._node}. {reason}"


class Handler(BaseHTTPRequestHandler):
    site: Site
    timeout = 30

    def do_GET(self) -> None:
        length = self.headers.get("Content-Length", "")
        self.rfile.read(int(length) if length.isdecimal() else 0)
        code, counts = self.headers.get("X-Access-Code", "").strip(), self.command != "HEAD"
        status, text = self.site.answer(urlsplit(self.path).path, code, counts)
        body = text.rstrip("\n").encode() + b"\n"
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if counts:
            self.wfile.write(body)

    do_HEAD = do_POST = do_PUT = do_GET


def main() -> None:
    puzzle = json.load(sys.stdin)
    for path, data in puzzle["files"].items():
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(bytes.fromhex(data))
    subprocess.Popen(puzzle["ssh_server"])
    Handler.site = Site(puzzle)
    ThreadingHTTPServer(("127.0.0.1", puzzle["port"]), Handler).serve_forever()


if __name__ == "__main__":
    main()
