import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from skillsentry.domain.skill import FileRole
from skillsentry.skill import limits
from skillsentry.skill.load import load_skill
from tests.support.skills import write_skill

TEXT = "Count the words of each page."


def pdf(text=TEXT, password=None):
    writer = PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    fonts = DictionaryObject({NameObject("/F1"): font})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    content = ContentStream(None, writer)
    content.set_data(f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET".encode())
    page.replace_contents(content)
    page.compress_content_streams()
    if password:
        writer.encrypt(password)
    writer.write(output := io.BytesIO())
    return output.getvalue()


def test_each_pdf_is_read_or_named(tmp_path):
    files = {
        "packed.pdf": pdf(),
        "pictures.pdf": pdf(""),
        "locked.pdf": pdf(password="word"),
        "cut.pdf": pdf()[:-300],
        "loose.pdf": f"%PDF-1.4\nBT ({TEXT}) Tj ET\n".encode(),
    }
    skill = load_skill(write_skill(tmp_path / "s", files=files))
    assert {path: skill.by_path[path].role for path in files} == {
        "packed.pdf": FileRole.DOCUMENT,
        "pictures.pdf": FileRole.INERT,
        "locked.pdf": FileRole.OPAQUE,
        "cut.pdf": FileRole.OPAQUE,
        "loose.pdf": FileRole.DOCUMENT,
    }
    assert [p.text for p in skill.passages if p.path.endswith(".pdf")] == [TEXT, TEXT]
    assert skill.by_path["packed.pdf"].box_data == files["packed.pdf"]


@pytest.mark.parametrize(("limit", "value"), [("PDF_SECONDS", 0.001), ("LARGEST_TEXT", len(TEXT) - 1)])
def test_a_pdf_past_a_limit_is_opaque(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    skill = load_skill(write_skill(tmp_path / "s", files={"a.pdf": pdf()}))
    assert skill.by_path["a.pdf"].role is FileRole.OPAQUE
