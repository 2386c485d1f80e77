import pytest

from rules_index.read import read_document
from tests.read.files import doubts, texts

HEAD = (
    r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0 Times;}{\f1\fcharset2{\*\panose 05}Symbol;}"
    r"{\f2\fcharset238 Times CE;}{\f3\fcharset128 Mincho;}}{\stylesheet{Normal;}{\s1\b heading 1;}}"
    r"{\*\listtable{\list{\listlevel\levelnfc0\levelstartat3{\leveltext\'03\'00.0;}{\levelnumbers\'01;}}"
    r"{\listlevel\levelnfc0\levelstartat1{\leveltext\'03\'00.\'01;}{\levelnumbers\'01\'03;}}\listid7}}"
    r"{\*\listoverridetable{\listoverride\listid7\ls1}}{\info{\title Old}}{\header Page}"
)


def rtf(body):
    return HEAD + body + "}"


@pytest.mark.parametrize(
    ("body", "read"),
    [
        (r"Row\par Tow \{a\}\~raft\emdash now", ["Row", "Tow {a} raft—now"]),
        ("Row\\\nTo\nw", ["Row", "Tow"]),
        (r"\'bd {\f2 \'a3\'f3d\'9f} {\f3 \'91\'44}", ["½ Łódź 船"]),
        (r"\u8722?2 {\uc2\u8805\'3e=4} \u-10180?\u-8226?", ["−2 ≥4 \U0001f3de"]),
        (r"Hit {\f1\'b3}4 {\f1\u-4051\'2d}1 \-2", ["Hit ≥4 −1 -2"]),
        (r"Tow {\deleted two}{\strike three}{\v four}one", ["Tow one"]),
        (r"Pay 2{\super 1} or 1{\super 1}/{\sub 2}", ["Pay 2¹ or 1½"]),
        (
            r"See {\field{\*\fldinst REF a}{\fldrslt 3.1}} "
            r"{\field{\*\fldinst SYMBOL 163 \\f \'22Symbol\'22}}",
            ["See 3.1 ≤"],
        ),
        (r"Pay {\mmath{\*\moMath{\mf{\mnum{\mr 1}}{\mden{\mr 2}}}}{\mmathPict{\pict 00}}}", ["Pay ½"]),
        (r"Pay {\*\shppict{\pict\bin3 }}}}}{\nonshppict{\pict 00}} now", ["Pay [unread picture] now"]),
        (
            r"Row{\super\chftn}{\footnote\pard With 2 oars.} hard.\par Tow",
            ["Row¹ hard.", "¹ With 2 oars.", "Tow"],
        ),
        (
            r"Row{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Of ash.\par}}{\shprslt Of ash.}}",
            ["Row", "Of ash."],
        ),
        (r"{\pntext 1.\tab}Row\par{\listtext\f1\'b7\tab}Tow\par", ["1. Row", "Tow"]),
        (r"\ls1 Oars\par\ilvl1 Row\par Tow\par", ["3.0 Oars", "3.1 Row", "3.2 Tow"]),
        (
            r"\ls1\ilvl1{\listtext 3.1}Row\par{\listtext 3.2}{\deleted Sink\par}{\listtext 3.3}Tow\par",
            ["3.1 Row", "3.2 Tow"],
        ),
        (
            r"\trowd\trleft900\cellx1800\cellx2700\intbl 1:1\cell 2:1\cell\row"
            r"\trowd\cellx900\cellx1800\clvmgf\cellx2700 1\cell Miss\cell Sunk\cell\row"
            r"\trowd\cellx900\cellx1800\clvmrg\cellx2700 2\cell Holed\cell\cell\row"
            r"\trowd\cellx900\cellx2700 3\cell Lost\cell\row\pard Row",
            [" | 1:1 | 2:1\n1 | Miss | Sunk\n2 | Holed | Sunk\n3 | Lost | Lost", "Row"],
        ),
    ],
    ids=range(16),
)
def test_what_is_read(body, read):
    assert texts(rtf(body)) == read


def test_headings_and_run_in_titles():
    title, case = read_document(rtf(r"\s1 Locks\par\pard{\b 2.1 Gates:} Wait.").encode(), "a").blocks
    assert (title.form, title.level, case.form, case.text[: case.bold]) == (
        "heading",
        1,
        "paragraph",
        "2.1 Gates:",
    )


def test_what_is_left_out_is_said():
    assert not doubts(rtf("Row"))
    assert "cut short" in doubts(HEAD + "Row")
    assert "A comment" in doubts(rtf(r"Row{\*\annotation Why?}"))
    assert "“two”" in doubts(rtf(r"Tow {\strike two}"))
    assert "numbers of its lists" in doubts(rtf(r"\ls5 Row\par"))
