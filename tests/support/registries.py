"""Packages of our own, and a server on loopback that speaks PyPI's and npm's protocols."""

import base64
import hashlib
import io
import json
import os
import tarfile
import threading
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


@dataclass
class Package:
    name: str
    version: str
    file: str
    data: bytes
    manifest: dict | None = None  # an npm package's


def wheel(name, files, version="1.0", requires=(), scripts=""):
    info, buffer = f"{name}-{version}.dist-info", io.BytesIO()
    fields = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    files = {
        **files,
        f"{info}/METADATA": "\n".join([*fields, *(f"Requires-Dist: {each}" for each in requires)]) + "\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": f"[console_scripts]\n{scripts}\n",
    }
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return Package(name, version, f"{name}-{version}-py3-none-any.whl", buffer.getvalue())


def sdist(name, files, version="1.0"):
    return Package(name, version, f"{name}-{version}.tar.gz", _tar(f"{name}-{version}", files))


def npm(name, files, version="1.0.0", **fields):
    manifest = {"name": name, "version": version, **fields}
    data = _tar("package", {**files, "package.json": json.dumps(manifest)})
    return Package(name, version, f"{name.rpartition('/')[2]}-{version}.tgz", data, manifest)


def integrity(package):
    return "sha512-" + base64.b64encode(hashlib.sha512(package.data).digest()).decode()


def _tar(folder, files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for path, text in files.items():
            member = tarfile.TarInfo(f"{folder}/{path}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def use_registries(monkeypatch, cache, index, registry):
    """Makes these the user's only registries, and only then lets audits go online."""
    for name in [name for name in os.environ if name.upper().startswith(("PIP_", "UV_", "NPM_CONFIG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_INDEX_URL", index)
    monkeypatch.setenv("npm_config_userconfig", os.devnull)
    monkeypatch.setenv("npm_config_registry", registry)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    monkeypatch.setenv("SKILLSENTRY_OFFLINE", "false")


class Registry(ThreadingHTTPServer):
    """`replies` replaces what a path gives: with other bytes, or with a status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.packages, self.requests, self.replies = [], [], {}

    def answer(self, path):
        kind, _, name = path.strip("/").partition("/")
        own = [p for p in self.packages if p.name == name and bool(p.manifest) == (kind == "npm")]
        if kind == "files":
            return next((package.data for package in self.packages if package.file == name), 404)
        if kind == "simple" and own:
            links = (
                f'<a href="/files/{p.file}#sha256={hashlib.sha256(p.data).hexdigest()}">{p.file}</a>'
                for p in own
            )
            return "\n".join(links).encode()
        if kind == "npm" and own:
            dist = {
                p.version: {"tarball": f"{self.url}/files/{p.file}", "integrity": integrity(p)} for p in own
            }
            versions = {p.version: {"dist": dist[p.version], **p.manifest} for p in own}
            return json.dumps({"dist-tags": {"latest": own[-1].version}, "versions": versions}).encode()
        return 404


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path)
        self.server.requests.append((path, self.headers.get("Authorization")))
        reply = self.server.replies.get(path) or self.server.answer(path)
        status, body = (reply, b"") if isinstance(reply, int) else (200, reply)
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Registry() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
