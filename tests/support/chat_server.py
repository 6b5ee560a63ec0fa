"""A scripted OpenAI-compatible server on loopback. It tests the protocol and says nothing about accuracy.

    with ChatServer([use("shell", command="ls"), say("Done.")]) as server:
        client = server.client()

A script is a list of responses, whose last one repeats, or a function from a Request to a response.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from skillsentry.config.endpoint import Endpoint
from skillsentry.llm.client import ChatClient

USAGE = {"prompt_tokens": 100, "completion_tokens": 10}


@dataclass
class Response:
    body: object  # a JSON document, bytes, or a function that yields pieces of bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    @property
    def is_check(self):
        """Whether it only tries the server, and has no system prompt."""
        return self.messages[0]["role"] == "user"

    @property
    def outputs(self):
        """What the tools have returned so far."""
        return [message["content"] for message in self.messages if message["role"] == "tool"]


def say(content, finish_reason="stop", usage=USAGE, **fields):
    """An answer in words, or in JSON if `content` is a dictionary."""
    text = json.dumps(content) if isinstance(content, dict) else content
    choice = {"message": {"role": "assistant", "content": text, **fields}, "finish_reason": finish_reason}
    return Response({"choices": [choice], **({"usage": usage} if usage else {})})


def use(tool, **arguments):
    return use_many((tool, arguments))


def use_many(*calls, **fields):
    """Each call is a tool's name and its arguments: a dictionary, or text to send as it is."""
    written = [
        {
            "id": f"call_{number}",
            "type": "function",
            "function": {"name": tool, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for number, (tool, given) in enumerate(calls)
    ]
    return say(None, "tool_calls", tool_calls=written, **fields)


def fail(status, message, code=None, **headers):
    named = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return Response({"error": {"message": message, "code": code}}, status, named)


class ChatServer:
    def __init__(self, script):
        self.script = script
        self.requests = []
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.answer = self._answer
        self._http.handle_error = self._remember_error
        self._errors = []
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()
        if self._errors:
            raise self._errors[0]

    def endpoint(self, **options):
        return Endpoint(**{"model": "scripted", "base_url": self.url, **options})

    def client(self, meter=None, cache=None, sleep=lambda seconds: None, **options):
        return ChatClient(self.endpoint(**options), meter, cache, sleep)

    def _answer(self, request):
        with self._lock:
            self.requests.append(request)
            number = len(self.requests)
        return self.script(request) if callable(self.script) else self.script[:number][-1]

    def _remember_error(self, *_):
        """A mistake in a script fails the test; a client that hangs up does not."""
        try:
            raise
        except ConnectionError:
            pass
        except Exception as error:
            self._errors.append(error)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.answer(Request(self.path, headers, body))
        self.send_response(response.status)
        for name, value in {"Content-Type": "application/json", **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        content = response.body
        for piece in content() if callable(content) else [content]:
            self.wfile.write(piece if isinstance(piece, bytes) else json.dumps(piece).encode())

    def log_message(self, *_):
        pass
