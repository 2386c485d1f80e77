"""An answer, told from what stands with it: a reader's remark, a signature, a line of references."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules_index.parse.looks import is_title
from rules_index.parse.rulings.bylines import Byline, read_byline

# The right side of a box drawn around the answer: "* yes *".
_BOX = re.compile(r"^[*|#=+]+ +(?=.* [*|#=+]+$)| [*|#=+]+$")
# "R: 5.2.3", "Source: a letter", "Editor's note: ...".
_LABELLED = re.compile(
    r"""\(?(?:R|Refs?\.?|References?|Rules?[ ]ref(?:erence)?s?|Sources?|Cit(?:e|ation)
        |(?:my|our|editor|compiler|reader|player|transcriber)(?:['’]s)?
            [ ](?:comment|note|remark|opinion|view)s?
        |Ed\.(?:[ ]note)?|Comment)[ ]?:""",
    re.IGNORECASE | re.VERBOSE,
)
# The same, where the line's end was lost.
_RUN_ON = re.compile(r"(?<=[.!)\"”]) (?=(?:R|Ref|Reference|Source): )")
# "No. [I doubt this, since storms lower every other roll.]"; not "No. [Bulletin 4]".
_BRACKETED_REMARK = re.compile(r"(?<=\S) (?P<remark>\[(?:(?:\S+ ){5}|(?:I|Ed\b|[^\[\]]*[?!]))[^\[\]]*\]\.?)$")
# "Yes. (Ann Oakes, 4 March 2009)", "Yes. -- Ann Oakes".
_SIGNED = re.compile(
    r"""(?:^|(?<=[.!"”])[ ])(?:[(\[](?P<bracketed>[^()\[\]]{6,70})[)\]]\.?
        |(?:--|[–—~])[ ]?(?P<dashed>[A-Z][^?!]{1,70}(?<![a-z]\.)))$""",
    re.VERBOSE,
)
_FOOTER = re.compile(r"(?:Sent from my|Last edited|Edited \d+ times?|_{4,})", re.IGNORECASE)


class Answer(Struct, frozen=True):
    text: str
    remarks: tuple[str, ...]
    byline: Byline
    references: tuple[str, ...]
    """Those of the remarks that cite the rules for it."""


def read_answer(lines: Sequence[str]) -> Answer:
    """The first line is always the answer's own."""
    own: list[str] = []
    remarks: list[str] = []
    byline = Byline()
    for line in (piece for whole in lines if whole for piece in _RUN_ON.split(_BOX.sub("", whole))):
        if own and _FOOTER.match(line):
            break
        words, signature = _without_signature(line)
        if signature and (words or own):
            line, byline = words, signature
        in_brackets = remarks and remarks[-1].count("[") > remarks[-1].count("]")
        if in_brackets:
            remarks[-1] += f"\n{line}"
        elif own and (_LABELLED.match(line) or _is_bracketed(line)):
            remarks.append(line)
        elif remark := _BRACKETED_REMARK.search(line):
            own.append(line[: remark.start()])
            remarks.append(remark["remark"])
        elif line:
            own.append(line)
    references = tuple(remark for remark in remarks if re.match(r"\(?(?:R|Ref|Rule|Cit)[^:]{0,14}:", remark))
    return Answer("\n".join(own), tuple(remarks), byline, references)


def _is_bracketed(line: str) -> bool:
    """Whether a square bracket opens the line, and closes at its end or not at all."""
    return line.startswith("[") and ("]" not in line or line.rstrip(".").endswith("]"))


def _without_signature(line: str) -> tuple[str, Byline | None]:
    """Words in brackets are a signature only with a date."""
    signed = _SIGNED.search(line)
    byline = read_byline(signed["bracketed"] or signed["dashed"]) if signed else Byline()
    named = bool(signed and signed["dashed"] and is_title(byline.author.partition(",")[0]))
    return (line[: signed.start()], byline) if signed and (byline.date or named) else (line, None)
