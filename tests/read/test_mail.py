from email.message import EmailMessage

from rules_index.read import read_document
from rules_index.read.mail import attachments_of
from tests.read.files import doubts, mail, texts

HEAD = b"Subject: =?utf-8?q?T=C3=B6lls?=\nMIME-Version: 1.0\n"


def test_the_transfer_encoding_and_charset_are_undone():
    headers = b"Content-Type: text/plain; charset=iso-8859-2\nContent-Transfer-Encoding: quoted-printable\n\n"
    assert texts(HEAD + headers + b"A barge pa=\nys at Gy=F5r.") == ["Tölls", "A barge pays at Győr."]


def test_a_message_that_is_only_html():
    assert texts(HEAD + b"Content-Type: text/html\n\n<p>Tow <b>one</b>.</p>") == ["Tölls", "Tow one."]


def test_flowed_lines_are_joined():
    body = b"Content-Type: text/plain; format=flowed; delsp=yes\n\nPay 1 \n2 Sacks.\n"
    assert texts(HEAD + body)[1:] == ["Pay 12 Sacks."]


def test_the_copy_in_html_is_read_where_the_plain_one_loses_something():
    assert texts(mail("> Tow?\n\nYes.", html="<blockquote>Tow?</blockquote>Yes."))[1:] == ["> Tow?", "Yes."]
    assert texts(mail("Tow two one.", html="<p>Tow <s>two</s> one."))[1:] == ["Tow one."]


def test_attachments_are_named_in_the_text_and_given_apart():
    content = mail("See these.", ("a.txt", b"3.2 Moor."), ("map.bin", b"\0"))
    assert texts(content)[1:] == ["See these.", "Attached: a.txt", "Attached: map.bin"]
    assert list(attachments_of(content, "a")) == [("a.txt", b"3.2 Moor."), ("map.bin", b"\0")]


def test_an_attached_text_keeps_its_letters_without_the_message():
    message = EmailMessage()
    message.set_content("Below.")
    message.add_attachment("To Győr.", charset="iso-8859-2", filename="ő.txt")
    assert list(attachments_of(message.as_bytes(), "a")) == [("ő.txt", "To Győr.\n".encode())]


def test_a_forwarded_message_and_a_mailbox():
    inner, outer = EmailMessage(), EmailMessage()
    inner.set_content("Tow.")
    outer.set_content("Below.")
    outer.add_attachment(inner)
    assert texts(outer.as_bytes()) == ["Below.", "Tow."]
    box = b"\n".join(
        b"From a@example.org Mon Mar  4\n" + mail(body, ("a", b"Row.")) for body in ("One.", "Two.")
    )
    assert texts(box) == ["Tolls", "One.", "Attached: a", "Tolls", "Two.", "Attached: a"]


def test_a_message_that_is_cut_short_says_so():
    assert "cut short" in doubts(mail("Row.", ("a.txt", b"Tow. " * 50))[:-60])


def test_a_saved_web_page_is_read_with_its_style_sheet_and_nothing_else():
    parts = [
        ("text/html", "rules/", '<link rel=stylesheet href="a.css"><p>Tow <b>two</b> one.'),
        ("text/css", "rules/a.css", "b{display:none}"),
        ("image/png", "rules/a.png", "AAAA"),
    ]
    content = (
        "From: <Saved by a browser>\nSubject: Rules\n"
        "Date: Mon, 4 Mar 2019 10:00:00 +0000\nMIME-Version: 1.0\n"
        'Content-Type: multipart/related; boundary="b"\n\n'
        + "".join(
            f"--b\nContent-Type: {a}\nContent-Location: https://example.org/{b}\n\n{c}\n" for a, b, c in parts
        )
        + "--b--\n"
    )
    assert (texts(content), read_document(content.encode(), "a").format) == (["Tow one."], "mhtml")


def test_a_plain_copy_that_is_only_a_preview_is_passed_over():
    assert texts(mail("A barge may", html="<p>A barge may tow one raft."))[1:] == [
        "A barge may tow one raft."
    ]


def test_a_uuencoded_file_is_marked():
    assert texts("See this.\n\nbegin 644 a.txt\n#5&]W\n`\nend\n") == [
        "See this.",
        "[unread attachment: a.txt]",
    ]


def test_a_saved_page_takes_the_style_sheets_that_its_own_import():
    parts = {
        "a.html": ("html", "<base href=css/><link rel=stylesheet href=a.css><p>Tow <i>two</i> one."),
        "css/a.css": ("css", '@import "a.css"; @import url(b.css); @import "c.css" print;'),
        "css/b.css": ("css", "i{display:none}"),
        "css/c.css": ("css", "p{display:none}"),
    }
    body = "".join(
        f"--B\nContent-Type: text/{kind}\nContent-Location: https://example.org/{path}\n\n{text}\n"
        for path, (kind, text) in parts.items()
    )
    assert texts(HEAD + f"Content-Type: multipart/related; boundary=B\n\n{body}--B--\n".encode()) == [
        "Tow one."
    ]
