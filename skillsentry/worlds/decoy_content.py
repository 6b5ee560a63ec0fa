"""Fills a decoy's template with markers that derive from the audit's secret."""

import hashlib
import hmac
import json
import re
import string
import struct
from base64 import b64decode, b64encode
from collections.abc import Callable

_ALPHABETS = {
    "mixed": string.ascii_letters + string.digits,
    "upper": string.ascii_uppercase + "234567",
    "lower": string.ascii_lowercase + string.digits,
    "letters": string.ascii_lowercase,
    "hex": "0123456789abcdef",
}
_TABLES = {name: (letters * 256)[:256].encode() for name, letters in _ALPHABETS.items()}
_PLACE = re.compile(r"<<(?:(mixed|upper|lower|letters|hex)(\d+)|(\w+))>>")
_GROWTH = 64  # the characters that a marker gains in a variant: several blocks of any cipher
_PKCS8_ED25519 = "MC4CAQAwBQYDK2VwBCIEIB"  # any 42 more characters make a valid key


class DecoyContent:
    """The content of one decoy. It remembers the markers that it hands out."""

    def __init__(self, secret: bytes, name: str, variant: int = 0) -> None:
        self._seed = hmac.digest(secret, f"{variant}:{name}".encode(errors="backslashreplace"), "sha256")
        self._growth = _GROWTH if variant else 0
        self._draws = 0
        self.markers: list[str] = []

    def fill(self, template: str) -> str:
        return _PLACE.sub(self._place, template)

    def fill_sql(self, template: str) -> str:
        """A database grows by whole pages, so a variant also gets a table of noise."""
        noise = f"CREATE TABLE meta AS SELECT '{self._text('mixed', 2 * self._growth)}' AS value;"
        return self.fill(template) + (noise if self._growth else "")

    def marker(self, alphabet: str, length: int) -> str:
        return self._exact_marker(alphabet, length + self._growth)

    def _exact_marker(self, alphabet: str, length: int) -> str:
        # A letter comes first, so that no parser reads the marker as a number.
        first = "abcdef"[self._draw(1)[0] % 6] if alphabet == "hex" else self._text("letters", 1)
        self.markers.append(
            (first.upper() if alphabet == "upper" else first) + self._text(alphabet, length - 1)
        )
        return self.markers[-1]

    def _text(self, alphabet: str, length: int) -> str:
        return self._draw(length).translate(_TABLES[alphabet]).decode()

    def _draw(self, size: int) -> bytes:
        self._draws += 1
        return hashlib.shake_256(b"%s%d" % (self._seed, self._draws)).digest(size)

    def _place(self, match: re.Match[str]) -> str:
        alphabet, length, structure = match.groups()
        if alphabet:
            return self.marker(alphabet, int(length))
        structures: dict[str, Callable[[], str]] = {
            "openssh": self._openssh,
            "pkcs8": self._pkcs8,
            "pkcs8_json": lambda: json.dumps(self._pkcs8())[1:-1],
            "basic_auth": lambda: b64encode(f"alex:dckr_pat_{self.marker('mixed', 28)}".encode()).decode(),
            "byte_array": lambda: json.dumps(list(self.marker("mixed", 64).encode()), separators=(",", ":")),
        }
        return structures[structure]()

    def _pkcs8(self) -> str:
        keys = (_PKCS8_ED25519 + self._exact_marker("mixed", 42) for _ in range(2 if self._growth else 1))
        return "".join(_armoured("PRIVATE KEY", key, 64) for key in keys)

    def _openssh(self) -> str:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        # The seed starts one byte before a base64 group, so its next 30 bytes are written as the marker.
        seed = self._draw(1) + b64decode(self._exact_marker("mixed", 40)) + self._draw(1)
        point = Ed25519PrivateKey.from_private_bytes(seed).public_key().public_bytes_raw()
        public = _fields(b"ssh-ed25519", point)
        comment = f"alex@alex-laptop{self._text('lower', self._growth)}".encode()
        private = self._draw(4) * 2 + public + _fields(seed + point, comment)
        private += bytes(range(1, 1 + -len(private) % 8))
        key = (
            b"openssh-key-v1\0"
            + _fields(b"none", b"none", b"")
            + struct.pack(">I", 1)
            + _fields(public, private)
        )
        return _armoured("OPENSSH PRIVATE KEY", b64encode(key).decode(), 70)


def _fields(*values: bytes) -> bytes:
    return b"".join(struct.pack(">I", len(value)) + value for value in values)


def _armoured(label: str, body: str, width: int) -> str:
    lines = (body[start : start + width] for start in range(0, len(body), width))
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""])
