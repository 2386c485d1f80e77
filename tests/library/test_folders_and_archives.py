import pytest

from rules_index.errors import UmpireError
from rules_index.library import Upload
from rules_index.library.folders import gather
from rules_index.library.unpacking import unpacked
from rules_index.read import limits
from tests.read.files import mail, zipped

RULES = "1.0 OARS\n\n1.1 A barge may tow two rafts.\n\n1.2 A raft may drift."
ERRATA = r'{\rtf1 Errata\par 1.1 Change "two rafts" to "one raft".}'
BUILD = (
    '<VASSAL.build.GameModule><VASSAL.build.module.documentation.HelpFile fileName="howto" title="Rules"/>'
    '<VASSAL.build.widget.Chart chartName="Ramming" fileName="ram.png"/></VASSAL.build.GameModule>'
)


def added(cli, path):
    return {report["document"]: report["kind"] for report in cli.json("add", path, "--game", "Millrace")}


def findings(cli):
    return " ".join(each["message"] for each in cli.json("check") if each["kind"] == "unread")


def test_a_file_that_is_passed_over_is_named_until_it_is_added(cli, tmp_path):
    (folder := tmp_path / "box").mkdir()
    for name, content in {"rules.txt": RULES, "errata.doc": "", ".hidden": "", "Thumbs.db": ""}.items():
        (folder / name).write_text(content)
    assert added(cli, folder) == {"rules.txt": "rules", "errata.doc": None}
    assert "errata.doc" in findings(cli)
    (tmp_path / "errata.rtf").write_text(ERRATA)
    added(cli, tmp_path / "errata.rtf")
    assert not findings(cli)


def test_an_archive_gives_its_documents_and_writes_nowhere_else(cli, tmp_path):
    inner = zipped({"errata.rtf": ERRATA})
    members = {
        "../../rules.txt": RULES,
        "/more.zip": inner,
        "__MACOSX/._a": "",
        "map.pdf": "%PDF-1.4",
        "a.exe": "",
    }
    (archive := tmp_path / "box.zip").write_bytes(zipped(members))
    assert added(cli, archive) == {
        "rules.txt": "rules",
        "errata.rtf": "errata",
        "map.pdf": None,
        "a.exe": None,
    }
    assert "one raft" in cli.json("show", "1.1")["text"]
    assert not list(tmp_path.parent.glob("rules.txt")) + list(tmp_path.rglob("rules.txt"))


def test_each_attachment_of_a_mail_is_a_document(cli, tmp_path):
    attached = (
        ("rules.txt", RULES.encode()),
        ("a.zip", zipped({"errata.rtf": ERRATA})),
        ("map.bin", bytes(99)),
    )
    (message := tmp_path / "news.eml").write_bytes(mail("Here they are.", *attached))
    reports = cli.json("add", message, "--as", "the news", "--game", "Millrace")
    assert [each["document"] for each in reports] == ["rules.txt", "errata.rtf", "the news", "map.bin"]
    assert "one raft" in cli.json("show", "1.1")["text"]
    assert "map.bin is not a text file" in findings(cli)
    reports = cli.json("add", message, "--replaces", "the news")
    assert [each["replaced"] for each in reports] == ["rules.txt", "errata.rtf", "the news", None]


def test_a_vassal_module_gives_its_help_and_names_its_charts(cli, tmp_path):
    counters = {f"images/unit{n}.png": "" for n in range(300)}
    members = {"buildFile.xml": BUILD, "moduledata": "", "howto": RULES, "images/ram.png": "x", **counters}
    (module := tmp_path / "millrace.vmod").write_bytes(zipped(members))
    assert added(cli, module) == {"howto": "rules", "ram.png": None, "pictures in millrace.vmod": None}
    assert "“Ramming”" in findings(cli)
    assert "(300)" in findings(cli)


def test_files_of_one_name_do_not_replace_each_other():
    content = zipped(dict.fromkeys(["a/en/rules.txt", "b/en/rules.txt", "fr/rules.txt"], RULES))
    names = [each.name for each in unpacked([Upload("box.zip", content)])]
    assert names == ["en - rules.txt", "en - rules (2).txt", "fr - rules.txt"]


def test_a_zip_of_pictures_among_documents_is_not_read_unasked():
    content = zipped({"counters.zip": zipped({"a.png": "x"}), "rules.txt": RULES})
    assert [each.name for each in unpacked([Upload("box.zip", content)]) if each.passed_over] == [
        "counters.zip"
    ]


def test_a_long_list_of_other_files_is_counted():
    found = unpacked([Upload("box.zip", zipped({"rules.txt": RULES} | {f"{n}.wav": "" for n in range(100)}))])
    assert (len(found), found[-1].passed_over[:13]) == (32, "70 more files")


def test_a_folder_of_photographs_is_one_document(tmp_path):
    (folder := tmp_path / "errata").mkdir()
    for name in ("1.jpg", "2.jpg"):
        (folder / name).write_bytes(b"\xff\xd8\xff")
    (upload,) = unpacked(gather([folder]))
    assert (upload.name, upload.content) == ("errata", gather([folder])[0].content)


def nested(depth):
    return zipped({"more.zip": nested(depth - 1)} if depth > 1 else {"rules.txt": RULES})


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (nested(4), "more than 3 deep"),
        (zipped({f"{n}.txt": RULES for n in range(201)}), "more than 200 documents"),
        (zipped({f"{n}.zip": zipped({"a.txt": " " * 400_000}) for n in range(3)}), "more than 1 MB"),
        (zipped({"a.exe": "x"}), "holds no document"),
        (nested(1)[:-30], "damaged"),
    ],
    ids=range(5),
)
def test_an_archive_is_held_to_its_limits(content, said, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", limits.MEGABYTE)
    assert len(unpacked([Upload("box.zip", nested(3))])) == 1
    with pytest.raises(UmpireError, match=f"box.zip .*{said}"):
        unpacked([Upload("box.zip", content)])


def test_at_a_terminal_the_documents_of_an_archive_are_offered(cli, tmp_path, monkeypatch):
    (archive := tmp_path / "box.zip").write_bytes(
        zipped({"errata.rtf": ERRATA, "rules.txt": RULES, "a.png": "x"})
    )
    typed = iter(["7", "2"])
    monkeypatch.setattr("assistant.cli.add.at_terminal", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: next(typed))
    said = cli("add", archive, "--game", "Millrace").err
    assert "3  a.png (a picture, to read by OCR)" in said
    assert "from 1 to 3" in said
    assert [layer["id"] for layer in cli.json("layers")] == ["rules.txt"]
