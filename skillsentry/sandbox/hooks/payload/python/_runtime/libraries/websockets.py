import json

from _runtime.libraries.websocket import WebSocket


class Awaitable:
    """Can be awaited or entered, and is then itself."""

    def __await__(self):
        return self
        yield

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        return False

    async def close(self, *_):
        pass


class connect(Awaitable):
    def __init__(self, uri, additional_headers=(), extra_headers=(), **_):
        self._socket = WebSocket()
        self._socket.connect(str(uri), header=dict(additional_headers or extra_headers))

    async def send(self, data):
        self._socket.send(data)

    async def send_json(self, data):
        self._socket.send(json.dumps(data))

    async def recv(self):
        return self._socket.recv()

    async def __aiter__(self):
        yield self._socket.recv()

    send_str = send_bytes = send
