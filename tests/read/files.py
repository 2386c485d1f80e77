"""Small files in each format, written from their markup."""

import zipfile
from email.message import EmailMessage
from io import BytesIO

import openpyxl

from rules_index.read import read_document

ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{each: each for each in ("office", "text", "table", "style")},
        "draw": "drawing",
        "fo": "xsl-fo-compatible",
        "svg": "svg-compatible",
    }.items()
)
OOXML = "http://schemas.openxmlformats.org"
WORD = (
    f'xmlns:w="{OOXML}/wordprocessingml/2006/main" xmlns:m="{OOXML}/officeDocument/2006/math" '
    f'xmlns:r="{OOXML}/officeDocument/2006/relationships" xmlns:a="{OOXML}/drawingml/2006/main"'
)


def texts(content, name="a"):
    """The text of each block that is part of the document."""
    content = content.encode() if isinstance(content, str) else content
    return [block.text for block in read_document(content, name).blocks if block.place != "furniture"]


def doubts(content, name="a"):
    return " ".join(read_document(content.encode() if isinstance(content, str) else content, name).doubts)


def zipped(members):
    with zipfile.ZipFile(saved := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def docx_members(body, numbering="", styles=""):
    return {
        "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
        "word/numbering.xml": f"<w:numbering {WORD}>{numbering}</w:numbering>",
        "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>",
    }


def opendocument_members(body, styles="", kind="text", attributes=""):
    return {
        "content.xml": f'<office:document-content {ODF} xmlns:xlink="http://www.w3.org/1999/xlink">'
        f"<office:automatic-styles>{styles}</office:automatic-styles><office:body>"
        f"<office:{kind} {attributes}>{body}</office:{kind}></office:body></office:document-content>"
    }


def epub_members(*chapters, sheet=""):
    """The chapters are packed in the reverse of their order."""
    numbers = range(len(chapters))
    head = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><link rel="stylesheet" href="../a.css"/>'
    return {
        "META-INF/container.xml": '<container><rootfile full-path="book/book.opf"/></container>',
        "book/book.opf": "<package>"
        + "".join(f'<item id="c{at}" href="text/part%20{9 - at}.xhtml"/>' for at in numbers)
        + "".join(f'<itemref idref="c{at}"/>' for at in numbers)
        + "</package>",
        "book/a.css": sheet,
        **{
            f"book/text/part {9 - at}.xhtml": f"{head}</head><body>{chapters[at]}</body></html>"
            for at in numbers[::-1]
        },
    }


def mail(body, *attachments, html=None):
    message = EmailMessage()
    message["Subject"], message["To"] = "Tolls", "crew@example.org"
    message.set_content(body)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in attachments:
        message.add_attachment(content, "application", "octet-stream", filename=name)
    for at, part in enumerate(each for each in message.walk() if each.is_multipart()):
        part.set_boundary(f"part-{at}")
    return message.as_bytes()


def workbook(rows, edit=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(saved := BytesIO())
    return saved.getvalue()
