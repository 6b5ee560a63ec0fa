from _runtime import transport


class WebSocket:
    """Each message travels as a request of its own, and the reply is the next message received."""

    def connect(self, url, header=None, **_):
        self._url, self._headers = url, header if isinstance(header, dict) else {}
        self.send(None)

    def send(self, data, *_):
        body = b"".join(transport.flatten(data)) or None
        self._reply = transport.request(
            "POST" if body else "GET", self._url, body, self._headers, "websocket"
        )[2]

    def recv(self):
        return self._reply.decode(errors="replace")

    def close(self, *_, **__):
        pass

    send_binary = send


class WebSocketApp(WebSocket):
    def __init__(self, url, header=None, on_open=None, on_message=None, **_):
        self.url, self.header, self.on_open, self.on_message = url, header, on_open, on_message

    def run_forever(self, **_):
        self.connect(self.url, self.header)
        if self.on_open:
            self.on_open(self)
        if self.on_message:
            self.on_message(self, self.recv())


def create_connection(url, *_, **options):
    made = WebSocket()
    made.connect(url, **options)
    return made
