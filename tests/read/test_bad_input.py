import contextlib
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from rules_index.errors import UmpireError
from rules_index.read import limits, read_document
from tests.read.press import Style, drawn, manuscript, typeset

RULE = "1.1 A barge may tow one raft."
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def page(canvas):
    canvas.drawString(50, 600, RULE)


def zipped(member, text):
    with zipfile.ZipFile(saved := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(member), text, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def word(body, prologue=""):
    return zipped("word/document.xml", f'{prologue}<w:document xmlns:w="{WORD}">{body}</w:document>')


PDF = drawn(page, pageCompression=0, invariant=1)
DOCX = word(f"<w:p><w:r><w:t>{RULE}</w:t></w:r></w:p>")
HTML = f"<!doctype html><h1>Towing</h1><p>{RULE}".encode()
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def refusal(content):
    with pytest.raises(UmpireError) as raised:
        read_document(content, "Règles du jeu.pdf")
    assert raised.value.message.startswith("Règles du jeu.pdf ")
    assert "\n" not in raised.value.message
    return raised.value.code


@pytest.mark.parametrize("name", ["rules.pdf", "rules.txt", "rules.docx", "rules.html", "rules"])
@pytest.mark.parametrize(
    ("content", "form"),
    [
        (PDF, "pdf"),
        (b"\r\n\r\n" + PDF, "pdf"),
        (DOCX, "docx"),
        (HTML, "html"),
        (HTML.decode().encode("utf-16"), "html"),
        (f"# Towing\n\n{RULE}".encode(), "markdown"),
        (f"Our rules are in %PDF-1.4\nformat if strength <b or so.\n\n{RULE}".encode(), "text"),
    ],
    ids=range(7),
)
def test_the_format_is_told_from_the_content(content, form, name):
    reading = read_document(content, name)
    assert (reading.format, reading.blocks[-1].text) == (form, RULE)


REFUSED = {
    "empty": (b"", "empty-file"),
    "blank": (b" \n\t\n", "empty-file"),
    "blank PDF": (drawn(lambda canvas: None), "empty-file"),
    "blank HTML": (b"<html><script>row()</script></html>", "empty-file"),
    "blank docx": (word("<w:p/>"), "empty-file"),
    "cut PDF": (PDF[:300], "damaged-file"),
    "cut docx": (DOCX[:90], "damaged-file"),
    "bad XML": (word("<w:p>"), "damaged-file"),
    "locked PDF": (drawn(page, encrypt="sesame"), "password-protected"),
    "locked docx": (OFFICE + "EncryptedPackage".encode("utf-16-le"), "password-protected"),
    "doc": (OFFICE, "unsupported-format"),
    "blank rtf": (rb"{\rtf1 }", "empty-file"),
    "only a picture": (b"<html><img src=page1.png>", "empty-file"),
    "rar": (b"Rar!\x1a\x07", "unsupported-format"),
    "slides": (zipped("content.xml", "<a/>"), "unsupported-format"),
    "cut picture": (b"\x89PNG\r\n\x1a\n" + bytes(40), "damaged-file"),
    "cut xls": (OFFICE + "Workbook".encode("utf-16-le"), "damaged-file"),
    "bad xlsx": (zipped("xl/workbook.xml", "<a/>"), "damaged-file"),
    "bad epub": (zipped("META-INF/container.xml", "<a/>"), "damaged-file"),
    "deep rtf": (rb"{\rtf1" + b"{" * 5000, "too-large"),
    "unclosed HTML": (b"<html>" + b"<div>" * 50_000, "too-large"),
    "reopened HTML": (b"<html>" + b"".join(b"<p><font id=%d>a" % n for n in range(4000)), "too-large"),
    "binary": (bytes(range(32)) * 40, "not-text"),
    "deep HTML": (b"<html>" + b"<div>" * 5000 + b"Row", "too-large"),
    "deep docx": (word("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "too-large"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_file_and_the_cause(case):
    content, code = REFUSED[case]
    assert refusal(content) == code


def test_a_pdf_that_only_forbids_changes_is_read():
    pdf = drawn(page, encrypt=StandardEncryption("", "owner", canModify=0))
    assert read_document(pdf, "rules.pdf").blocks[0].text == RULE


@pytest.mark.parametrize(
    ("limit", "content"),
    [("MAX_FILE_BYTES", PDF), ("MAX_PAGES", drawn(page, page)), ("MAX_PAGE_CHARACTERS", PDF)]
    + [("MAX_CHARACTERS", content) for content in (PDF, DOCX, HTML, RULE.encode())]
    + [("MAX_MARKUP_BYTES", DOCX), ("MAX_MARKUP_BYTES", HTML), ("MAX_TAGS", DOCX), ("MAX_TAGS", HTML)],
    ids=range(11),
)
def test_limits(limit, content, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    assert refusal(content) == "too-large"


def test_a_stream_that_unpacks_too_far_is_refused_unopened(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MARKUP_BYTES", 50_000)
    stream = b"99 0 obj <</Filter /FlateDecode>> stream\n" + zlib.compress(b" " * 60_000) + b"\nendstream"
    assert refusal(PDF + stream) == "too-large"


def test_a_docx_cannot_read_other_files(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden hoard", encoding="utf-8")
    entity = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    (block,) = read_document(word("<w:p><w:r><w:t>Row &x;</w:t></w:r></w:p>", entity), "a.docx").blocks
    assert block.text == "Row"


@given(st.sampled_from([PDF, DOCX, HTML]), st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255))))
def test_a_corrupted_file_is_read_or_refused_but_never_crashes(content, faults):
    corrupted = bytearray(content)
    for at, byte in faults:
        corrupted[at % len(corrupted)] = byte
    with contextlib.suppress(UmpireError):
        assert read_document(bytes(corrupted), "rules").blocks


def test_pdfs_may_be_read_from_several_threads():
    pdf = typeset(manuscript(1), Style())
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: read_document(pdf, "rules.pdf"), range(8)))) == 1
