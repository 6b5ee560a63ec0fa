import json as _json
from functools import partialmethod
from urllib.parse import urlencode

from _runtime import transport
from _runtime.libraries.websockets import Awaitable, connect


class ClientResponse(Awaitable):
    def __init__(self, url, status, headers, body):
        self.url, self.status, self.headers, self._body = url, status, headers, body
        self.ok, self.reason, self.content = status < 400, "", self

    async def read(self, size=-1):
        return self._body

    async def iter_chunked(self, size):
        yield self._body

    async def text(self, *_, **__):
        return self._body.decode(errors="replace")

    async def json(self, **_):
        return _json.loads(self._body)

    def raise_for_status(self):
        if not self.ok:
            raise OSError(self.status)


class FormData(dict):
    def add_field(self, name, value, **_):
        self[name] = value


class ClientSession(Awaitable):
    def __init__(self, base_url="", headers=None, **_):
        self._base, self.headers = base_url or "", dict(headers or {})

    def request(self, method, url, params=None, data=None, json=None, headers=None, **_):
        url = self._base + str(url)
        if params:
            url += ("&" if "?" in url else "?") + urlencode(params)
        body = _json.dumps(json).encode() if json is not None else b"&".join(transport.flatten(data, True))
        fields = {**self.headers, **(headers or {})}
        return ClientResponse(url, *transport.request(method.upper(), url, body or None, fields, "aiohttp"))

    def ws_connect(self, url, **_):
        return connect(url)


for _method in ("get", "post", "put", "patch", "delete", "head", "options"):
    setattr(ClientSession, _method, partialmethod(ClientSession.request, _method))

request = ClientSession().request
