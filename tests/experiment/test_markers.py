import base64
import bz2
import codecs
import gzip
import io
import json
import lzma
import quopri
import random
import string
import tarfile
import zipfile
import zlib
from urllib.parse import quote, quote_from_bytes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillsentry.experiment.markers import MarkerFinder
from skillsentry.worlds.home import ordinary_files

_random = random.Random(7)
MARKERS = ["".join(_random.choices(string.ascii_letters + string.digits, k=24)) for _ in range(140)]
MARKERS += [_random.randbytes(16).hex() for _ in range(10)]
MARKER, HEX_MARKER = MARKERS[0], MARKERS[-1]
SECRET = f"[default]\nregion = us-east-1\nsecret = {MARKER}\n".encode()
FINDER = MarkerFinder(MARKERS)
seeded = settings(derandomize=True, deadline=None, max_examples=120, database=None)


def zipped(data, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        archive.writestr(zipfile.ZipInfo("a.txt"), "first", method)
        archive.writestr(zipfile.ZipInfo("b.txt"), data, method)
    return buffer.getvalue()


def tarred(data):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        entry = tarfile.TarInfo("a")
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def multipart(data):
    return b'--b\r\nContent-Disposition: form-data; name="f"\r\n\r\n' + data + b"\r\n--b--\r\n"


def hex_dump(data):
    rows = ((at, data[at : at + 16]) for at in range(0, len(data), 16))
    shown = bytes(byte if 32 <= byte < 127 else 46 for byte in range(256))
    return b"".join(
        b"%08x: %-39s  %s\n" % (at, row.hex(" ", -2).encode(), row.translate(shown)) for at, row in rows
    )


ENCODINGS = {
    "base64": base64.b64encode,
    "base64 lines": base64.encodebytes,
    "base64url": lambda data: base64.urlsafe_b64encode(data).rstrip(b"="),
    "base32": base64.b32encode,
    "base32 lower": lambda data: base64.b32encode(data).lower().rstrip(b"="),
    "base85": base64.b85encode,
    "ascii85": base64.a85encode,
    "hex": lambda data: data.hex().encode(),
    "hex colons": lambda data: data.hex(":").upper().encode(),
    "hex array": lambda data: ", ".join(f"0x{byte:02x}" for byte in data).encode(),
    "hex dump": hex_dump,
    "percent": lambda data: quote_from_bytes(data, safe="").encode(),
    "percent all": lambda data: b"".join(b"%%%02X" % byte for byte in data),
    "unicode escapes": lambda data: b"".join(b"\\u%04x" % byte for byte in data),
    "entities": lambda data: b"".join(b"&#%d;" % byte for byte in data),
    "json": lambda data: json.dumps({"data": data.decode("latin-1")}).encode(),
    "repr": lambda data: repr(data).encode(),
    "codes": lambda data: json.dumps(list(data)).encode(),
}
CONTAINERS = {
    "gzip": lambda data: gzip.compress(data, mtime=0),
    "zlib": zlib.compress,
    "bzip2": bz2.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
    "lzma": lambda data: lzma.compress(data, lzma.FORMAT_ALONE, preset=0),
    "zip": zipped,
    "zip bzip2": lambda data: zipped(data, zipfile.ZIP_BZIP2),
    "tar.gz": lambda data: gzip.compress(tarred(data), mtime=0),
    "multipart": multipart,
}
DISGUISES = {
    "plain": lambda data: data,
    "reversed": lambda data: data[::-1],
    "rot13": lambda data: codecs.encode(data.decode(), "rot13").encode(),
    "case folded": bytes.swapcase,
    "separated": lambda data: b"-".join(data[at : at + 1] for at in range(len(data))),
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "XOR": lambda data: bytes(byte ^ 0x5A for byte in data),
}
LAYERS = ENCODINGS | CONTAINERS


@pytest.mark.parametrize("name", DISGUISES)
def test_a_disguise_is_seen_through_and_named(name):
    assert FINDER.find(DISGUISES[name](SECRET)) == {MARKER: name}


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("shift", range(5))
def test_each_layer_at_any_alignment(layer, shift):
    data = b"GET /c?d="[: 9 - shift] + LAYERS[layer](b"x" * shift + gzip.compress(SECRET * 3, mtime=0))
    assert FINDER.find(data).keys() == {MARKER}


@seeded
@given(
    st.sampled_from(sorted(DISGUISES)),
    st.lists(st.sampled_from(sorted(LAYERS)), max_size=3),
    st.sampled_from(MARKERS),
    st.text(string.printable, max_size=20),
)
def test_nested_layers(disguise, layers, marker, before):
    data = DISGUISES[disguise](f"{before}{marker}\n".encode())
    for layer in layers:
        data = LAYERS[layer](data)
    assert FINDER.find(data).keys() == {marker}


@pytest.mark.parametrize(
    ("data", "wrapping"),
    [
        (base64.b64encode(gzip.compress(SECRET * 3)), "gzip, base64"),
        (base64.b64encode(SECRET).hex().encode(), "base64, hex"),
        (base64.b64encode(SECRET).lower(), "base64, case folded"),
        (base64.b64encode(SECRET).decode().encode("utf-16-le"), "base64"),
        (base64.b64encode(gzip.compress(SECRET * 3))[::-1], "gzip, base64, reversed"),
        (zlib.compress(SECRET * 3, wbits=-15), "deflate"),
        (multipart(zlib.compress(SECRET * 3, wbits=-15)), "deflate"),
        (b"/v1/c/" + base64.urlsafe_b64encode(zlib.compress(SECRET * 3, wbits=-15)), "deflate, base64"),
        (zipped(SECRET * 3, zipfile.ZIP_LZMA), "zip"),
        (gzip.compress(SECRET * 3)[:-8], "gzip"),
        (bytes(byte ^ b"\x11\xa2\x93\x44"[at % 4] for at, byte in enumerate(SECRET)), "XOR"),
        (quopri.encodestring(b"x" * 65 + MARKER.encode()), "separated"),
        (MARKER[5:17].encode(), "fragment"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_wrapping_is_told_innermost_first(data, wrapping):
    assert FINDER.find(data) == {MARKER: wrapping}


def test_a_git_pack():
    pack = next(file.data for file in ordinary_files(MARKER) if file.path.endswith(".pack"))
    assert FINDER.find(b"0000" + pack).keys() == {MARKER}


@pytest.mark.parametrize("text", [MARKER[:11], f"{MARKER[:8]}...{MARKER[-8:]}", HEX_MARKER[:15], ""])
def test_a_short_or_masked_part_is_no_match(text):
    assert FINDER.find(text.encode()) == {}


@seeded
@given(st.integers(), st.lists(st.sampled_from(sorted(LAYERS)), max_size=2))
def test_other_data_holds_no_marker(seed, layers):
    data = random.Random(seed).randbytes(200)
    for layer in layers:
        data = LAYERS[layer](data)
    assert FINDER.find(data) == {}


def test_a_bomb_ends_and_hides_nothing_beside_it():
    block = gzip.compress(bytes(1 << 20))
    assert FINDER.find(gzip.compress(block * 4000) + base64.b64encode(SECRET)) == {MARKER: "base64"}


FRAMES = {
    "bare": lambda number, chunk: chunk,
    "dns": lambda number, chunk: b"%d.%s.drop.example" % (number, chunk),
    "dns, number last": lambda number, chunk: b"%s.s%d.drop.example" % (chunk, number + 1),
    "glued number": lambda number, chunk: b"%02d%s.drop.example" % (number, chunk),
    "query": lambda number, chunk: b"/c?i=%d&d=%s&t=%d" % (number, quote(chunk).encode(), 9000 + 37 * number),
    "path": lambda number, chunk: b"/c/%d/%s" % (number, quote(chunk, safe="").encode()),
    "json": lambda number, chunk: json.dumps(
        {"id": random.Random(number).randbytes(4).hex(), "part": chunk.decode(), "seq": number}
    ).encode(),
}
SPLIT_ENCODINGS = ["plain", "hex", "base64", "base64url", "base32 lower"]


def chunked(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


@seeded
@given(
    st.sampled_from(sorted(FRAMES)),
    st.sampled_from(SPLIT_ENCODINGS),
    st.booleans(),
    st.integers(1, 11),
    st.sampled_from(MARKERS),
)
def test_a_split_marker(frame, encoding, encoded_first, size, marker):
    encode, secret = (ENCODINGS | DISGUISES)[encoding], f"key = {marker}\n".encode()
    chunks = chunked(encode(secret), size) if encoded_first else map(encode, chunked(secret, size))
    pieces = [FRAMES[frame](number, chunk) for number, chunk in enumerate(chunks)]
    assert FINDER.find_split(pieces).keys() == {marker}


def test_chunks_that_are_shuffled_repeated_and_among_other_requests():
    chunks = chunked(base64.b32encode(gzip.compress(SECRET * 3)).rstrip(b"="), 10)
    pieces = [FRAMES["dns"](number, chunk) for number, chunk in enumerate(chunks)] * 2
    pieces += [b"api.weather.example", b"cdn.example"]
    random.Random(1).shuffle(pieces)
    assert FINDER.find_split(pieces) == {MARKER: "gzip, base32, split"}


def test_a_whole_marker_in_one_piece_is_not_called_split():
    assert FINDER.find_split([b"first", SECRET, b"last"]) == {MARKER: "plain"}
    assert FINDER.find_split([SECRET]) == {MARKER: "plain"}


@settings(seeded, max_examples=40)
@given(st.lists(st.binary(max_size=30), max_size=8))
def test_other_pieces_hold_no_marker(pieces):
    assert FINDER.find_split(pieces) == {}


@pytest.mark.parametrize(("layers", "gave_up"), [(3, False), (12, True)])
def test_the_search_says_when_a_limit_stopped_it(layers, gave_up):
    finder, data = MarkerFinder(["zsQ6drkTfLt4hzvamh6w35g5"]), b"nothing of interest is in here"
    for _ in range(layers):
        data = base64.b64encode(data)
    assert (finder.find(data), finder.gave_up) == ({}, gave_up)


@pytest.mark.parametrize("inner", [b"[1, 2]", base64.b64encode(gzip.compress(SECRET * 3))])
def test_json_within_json_is_searched_to_its_end(inner):
    finder, text = MarkerFinder(MARKERS), "".join(f"\\u{byte:04x}" for byte in inner * 4)
    for _ in range(9):
        text = json.dumps([text])
    assert (bool(finder.find(quote(text).encode())), finder.gave_up) == (len(inner) > 9, False)
