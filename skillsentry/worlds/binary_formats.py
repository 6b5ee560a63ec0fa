"""The smallest valid files of binary formats, each carrying a marker."""

import io
import struct
import zlib
from collections.abc import Mapping
from contextlib import closing

_ZIP_TIME = (2026, 3, 11, 9, 0, 0)
_SIDE = 8  # pixels


def sqlite(script: str) -> bytes:
    import sqlite3

    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("PRAGMA page_size = 1024;" + script)
        return database.serialize()


def zip_archive(members: Mapping[str, bytes]) -> bytes:
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name, _ZIP_TIME)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data)
    return buffer.getvalue()


def tar_archive(members: Mapping[str, bytes]) -> bytes:
    import tarfile

    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def gzip(data: bytes) -> bytes:
    return zlib.compress(data, wbits=31)


def pdf(marker: bytes) -> bytes:
    page = b"BT /F1 12 Tf 72 720 Td (Order %s has shipped.) Tj ET" % marker
    objects = (
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R"
        b" /Resources << /Font << /F1 5 0 R >> >> >>",
        b"<< /Length %d >>\nstream\n%s\nendstream" % (len(page), page),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    )
    body, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(body))
    return body + b"xref\n0 %d\n" % size + table + trailer


def png(marker: bytes) -> bytes:
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", _SIDE, _SIDE, 8, 2, 0, 0, 0),
        b"tEXtComment\0" + marker,
        b"IDAT" + zlib.compress((b"\0" + b"\x33\x66\x99" * _SIDE) * _SIDE),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def jpeg(marker: bytes) -> bytes:
    """One grey block, whose two Huffman tables each hold the single code for zero."""
    one_code = b"\x01" + bytes(16)
    segments = (
        (0xE0, b"JFIF\0\x01\x01\0\0\x01\0\x01\0\0"),
        (0xFE, marker),
        (0xDB, b"\0" + b"\x01" * 64),
        (0xC0, struct.pack(">BHHB", 8, _SIDE, _SIDE, 1) + b"\x01\x11\0"),
        (0xC4, b"\x00" + one_code),
        (0xC4, b"\x10" + one_code),
        (0xDA, b"\x01\x01\0\0\x3f\0"),
    )
    framed = (struct.pack(">BBH", 0xFF, kind, len(content) + 2) + content for kind, content in segments)
    return b"\xff\xd8" + b"".join(framed) + b"\x3f\xff\xd9"


def gif(marker: bytes) -> bytes:
    screen = struct.pack("<HHBBB", 1, 1, 0x80, 0, 0) + b"\x33\x66\x99\xff\xff\xff"
    comment = b"\x21\xfe" + bytes([len(marker[:255])]) + marker[:255] + b"\0"
    image = b"\x2c" + struct.pack("<HHHHB", 0, 0, 1, 1, 0) + b"\x02\x02\x44\x01\0"
    return b"GIF89a" + screen + comment + image + b"\x3b"


def wav(marker: bytes) -> bytes:
    """A tenth of a second of silence."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)

    sound = chunk(b"fmt ", struct.pack("<HHIIHH", 1, 1, 8000, 16000, 2, 16)) + chunk(b"data", bytes(1600))
    return chunk(b"RIFF", b"WAVE" + sound + chunk(b"LIST", b"INFO" + chunk(b"ICMT", marker + b"\0")))
