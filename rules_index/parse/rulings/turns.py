"""Who is speaking in a block of a Q&A: the marks of a question, an answer and a quoted message."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.parse.looks import is_title
from rules_index.parse.rulings.bylines import Byline, read_byline
from rules_index.parse.targets import opening_targets

_QUESTION = re.compile(
    r"(?:Q(?:uestion|UESTION)?\.? ?#?\d{0,3}(?: ?[:.)–—]| -)|\(Q\)|Q(?= [A-Z])"
    r"|Q(?:uestion ?)?\d{0,3}(?= ?[(\[]))\s*"
)
_ANSWER = re.compile(
    r"""(?:(?:A|(?i:ans(?:wer)?|reply|response|ruling|(?:official|designer['’]?s?)(?:[ ](?:answer
        |reply))?|developer))
           [ ]?\#?\d{0,3}(?:[ ]\((?P<by>[^()]{1,40})\))?(?:[ ]?[:)–—]|\.(?!\d)|[ ]-)|\(A\)
        |Post[ ]\#?\d{1,3}[ ]?[-:–—])\s*""",
    re.VERBOSE,
)
_INLINE_ANSWER = re.compile(
    r"(?<=[?.)\"”]) (?:A\d{0,3}|Ans|Answer|ANSWER):\s*|(?<=\?) (?:A[.)]|Ans\.|[-–—]{1,2}) "
)
_VERDICT = re.compile(
    r"(?:yes|no|nope|correct|right|never|always|exactly|not quite|close)(?:[.,!;:]|$| [-–—]| and )", re.I
)
_ASKING = re.compile(
    r"(?:can|may|must|do|does|did|is|are|was|will|would|should|what|when|where|which|who|why|how|if)\b", re.I
)
_MARKER = re.compile(r"\(?\d{1,3}[.)] ")
_ATTRIBUTION = re.compile(
    r"""(?:.{1,100}[ ](?:wrote|writes|said|says|asked|asks|replied|replies):|(?:Posted[ ]by|From:
        |Originally[ ]posted)[ ].{1,100}
        |(?:Post|Reply|Message)[ ]\#?\d{1,4}(?:[ ]by[ ].{1,60})?:?)""",
    re.VERBOSE,
)
OFFICIAL = re.compile(r"(?<![a-z])(?:designer|developer|publisher)(?![a-z])", re.IGNORECASE)
"""Beside a poster's name."""
_MAIL_QUOTE = re.compile(r"(?:^| )>+(?= |$)|^>+")


class Turn(Struct, frozen=True):
    text: str
    """Without its label, its list number and the cases it is filed under."""
    page: int | None = None
    cases: tuple[str, ...] = ()
    topic: str = ""
    labelled: bool = False
    """Marked as a question: by "Q:", by bold type, or as the message that an e-mail replies to."""
    answers: bool = False
    """Marked as an answer."""
    answer: str = ""
    """An answer that follows the question in the same block."""
    listed: str = ""
    """"bullet" or "number", for an item of a list."""
    whole: str = ""
    """The block as written."""
    byline: Byline = Byline()

    @property
    def asks(self) -> bool:
        return self.labelled or (not self.answers and "?" in self.text)

    @property
    def plainly_asks(self) -> bool:
        """Not just an answer with a rhetorical question in it."""
        ends = self.text.rstrip("\"”') ").endswith("?") and not is_verdict(self.text)
        return self.asks and bool(self.labelled or self.answer or ends or _ASKING.match(self.text))


def answered_in_line(turn: Turn) -> Turn:
    """Where nothing follows a question, its answer is what stands after its last question mark."""
    asked, mark, rest = turn.text.rpartition("? ")
    if turn.answer or not mark or "?" in rest or re.match(r"(?:I|We|My|Thanks?|Sorry|Any|Please)\b|\(", rest):
        return turn
    return replace(turn, text=asked + "?", answer=rest.strip())


def is_verdict(text: str) -> bool:
    return bool(_VERDICT.match(text))


def is_attribution(block: Block) -> bool:
    """A line that says who speaks next."""
    return bool(_ATTRIBUTION.fullmatch(block.text)) and not re.search(r"\d\.\d|\b(?:rules?|it) ", block.text)


def speaker(attribution: Block) -> str:
    """The name in such a line, if it has one."""
    named = re.search(r"(\S+)(?: \(\w+\))? \w+:$|(?:by|From:) (\S+)", attribution.text)
    return named[1] or named[2] if named else ""


def read_turn(block: Block) -> Turn:
    text = block.text
    if answer := _ANSWER.match(text):
        byline = read_byline(answer["by"] or "")
        return Turn(text[answer.end() :], block.page, answers=True, whole=text, byline=byline)
    mailed = text.startswith(">")
    text = _MAIL_QUOTE.sub("", text).strip() if mailed else text
    if block.text.startswith(">>") and is_verdict(text) and "?" not in text:
        # Some designers mark their own words with arrows, rather than the words they reply to.
        return Turn(text, block.page, answers=True, whole=block.text)
    marker = _MARKER.match(text)
    listed = "number" if marker else "bullet" if block.form == "item" and block.level < 2 else ""
    cases, topic, text = _filing(text[marker.end() :] if marker else text)
    if label := _QUESTION.match(text):
        more, _, text = _filing(text[label.end() :])
        cases += more
    question, reply, bold = _divide(text, block.bold - (len(block.text) - len(text)))
    labelled = bool(label) or mailed or bold or (block.form == "heading" and text.endswith("?"))
    return Turn(question, block.page, cases, topic, labelled, False, reply, listed, block.text)


def _filing(text: str) -> tuple[tuple[str, ...], str, str]:
    """The numbers and title before a question. A number that is its sentence's subject stays in it."""
    cases, rest = opening_targets(text)
    words = rest.lstrip(" .:,-–—")
    if not cases or not (
        words[:1].isupper() or re.match(r"\(|[a-z]\)", words) or not words or rest[:1] == ":"
    ):
        return (), "", text
    if (named := re.match(r"\(([^()]{3,60})\)[:.]? ", words)) and is_title(named[1]):
        return cases, named[1], words[named.end() :]
    label = _QUESTION.search(words, 0, 80)
    topic = words[: label.start()].strip(" .:-–—()") if label else ""
    if label and is_title(topic) and words[label.start() - 1] == " ":
        return cases, topic, words[label.start() :]
    return cases, "", words


def _divide(text: str, bold: int) -> tuple[str, str, bool]:
    """The question, any answer in the same block, and whether bold type marks the question."""
    if label := _INLINE_ANSWER.search(text):
        return text[: label.start()], text[label.end() :], False
    lead = text[: max(bold, 0)].strip().removesuffix(":")
    if (
        lead.endswith("?")
        or ("?" in lead and len(lead) > 20)
        or (_ASKING.match(lead) and len(lead.split()) > 7)
    ):
        return lead, text[bold:].lstrip(": "), True
    for mark in re.finditer(r"\?[\"”)]?(:?) ", text):
        if mark[1] or (is_verdict(text[mark.end() : mark.end() + 20]) and not text.endswith("?")):
            return text[: mark.end()].rstrip(": "), text[mark.end() :], False
    return text, "", False
