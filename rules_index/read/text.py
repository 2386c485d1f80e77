"""Plain text to blocks: a paragraph to a line, hard-wrapped, or raw OCR."""

import re

from rules_index.model.blocks import Block
from rules_index.model.unread import mark
from rules_index.read.text_columns import in_reading_order
from rules_index.read.text_pages import TextLine, split_lines
from rules_index.read.text_tables import read_table
from rules_index.read.unwrap import CASE_OPENING, ITEM_OPENING, LABEL_OPENING, Joiner, Wrap, closed, find_wrap

BULLETS = re.compile(r"(?:[-*+–o][ \t]+(?=[^\d\s])|[-*][ \t]+(?=\d)|[•·▪■●○◦‣►▶➢\uf0b7\uf0a7]\s*){1,4}")
# A die result or a hyphenated case number.
_RANGE_OPENING = re.compile(r"\d{1,2}(?:-\d{1,2}){1,3}[.:]? +[A-Z]")
_QUOTE_MARK = re.compile(r"^> ?", re.MULTILINE)
_ORNAMENTED = re.compile(r"([=~_-]{2,40}|\*{3,40}) ?([\w\[(].{0,100}?[\w\])?!]) ?\1")
_FORUM_TAG = re.compile(r"\[/?(b|i|u|size|color|center)(?:=[#\w]{1,20})?\]", re.IGNORECASE)
_FORUM_END = re.compile(r"\[/(\w{1,6})\]")
_STARRED = re.compile(r"(?<![\w*])(\*{1,2})(\w(?:[^*]{0,80}[^*\s])?)\1(?![\w*])")
# Lines that each open with a sign, a space and a figure: "+ 1 for a leader", "- 2 in woods".
_SIGNED_LINES = re.compile(r"(?:^[ \t]{0,20}[-+–][ \t]{1,4}\d.*\n{0,2}){2,}", re.MULTILINE)
_SPACED_SIGN = re.compile(r"^([ \t]*)([-+–])[ \t]+", re.MULTILINE)
# A file as old mail and newsgroups carried it: "begin 644 errata.doc", lines of code, "end".
_UUENCODED = re.compile(r"^begin [0-7]{3,4} (.{1,200})\n(?:[ -`]{0,64}\n)++end$", re.MULTILINE)


def read_text(text: str) -> list[Block]:
    """The text's paragraphs, items and tables. Headings are left for the outline to tell."""
    lines = in_reading_order(split_lines(with_signs_joined(_unquoted(_with_files_marked(text)))))
    wrap = find_wrap([line.text for line in lines])
    joiner = Joiner(text)
    blocks: list[Block] = []
    indents: list[int] = []
    at = tried = 0
    while at < len(lines):
        line = lines[at]
        end = at + 1
        if at >= tried and not line.furniture:
            rows, tried = read_table(lines, at)
            if rows:
                blocks.append(Block("\n".join(map(" | ".join, rows)), "table", page=line.page, rows=rows))
                at = tried
                continue
        if line.furniture:
            blocks.append(Block(line.text.strip(), place="furniture", page=line.page))
        elif line.text:
            while end < len(lines) and wrap and _continues(lines[end - 1 : end + 2], wrap, end - at == 1):
                end += 1
            joined = joiner.join([each.text.strip() for each in lines[at:end]])
            blocks.append(_block(joined, line, indents))
        at = end
    return [block for block in blocks if block.text]


def with_signs_joined(text: str) -> str:
    """In a list of modifiers, where one line opens with "+", the "-" of the next is no bullet."""

    def joined(lines: re.Match[str]) -> str:
        signs = {sign for _, sign in _SPACED_SIGN.findall(lines[0])}
        return _SPACED_SIGN.sub(r"\1• \2", lines[0]) if "+" in signs else lines[0]

    return _SIGNED_LINES.sub(joined, text)


def _with_files_marked(text: str) -> str:
    return _UUENCODED.sub(lambda found: mark("attachment", found[1]), text) if "begin " in text else text


def _unquoted(text: str) -> str:
    """A text that was forwarded whole. Where only some lines are quoted, the marks tell who is speaking."""
    lines = [line for line in text.split("\n") if line.strip()]
    return _QUOTE_MARK.sub("", text) if all(line.startswith(">") for line in lines) else text


def _continues(lines: list[TextLine], wrap: Wrap, first: bool) -> bool:
    """Whether the second of these lines of a wrapped text carries on the paragraph of the first."""
    before, after = lines[0].text, lines[1].text.lstrip()
    if not after or lines[1].furniture or "\t" in after or CASE_OPENING.match(after):
        return False
    if _RANGE_OPENING.match(after) and (closed(before) or not wrap.forced(before, after)):
        return False
    forced = wrap.forced(before, after)
    if BULLETS.match(after):
        return after[0] in "-+–" and forced and not closed(before) and not first and not after[2:3].isupper()
    if ITEM_OPENING.match(after):
        ends_item = closed(before) or before.endswith((";", ",", " or", " and"))
        return forced and not ends_item and not _counts_on(before, after, first)
    if after[0].islower():
        return True
    if closed(before):
        return forced and not LABEL_OPENING.match(after) and not _stands_alone(lines[1:], wrap)
    if before.endswith(("-", ",")):
        return True
    capitals = before.isupper() != after.isupper() and (first or after.isupper())
    if capitals and min(len(before), len(after)) > 8 and not closed(after):
        return False
    if forced:
        return wrap.ragged or first or not _is_heading(lines[1:], wrap)
    if wrap.spaced and len(before) > 0.75 * wrap.width and not before.istitle():
        return True
    # OCR breaks a widely spaced line into its words, which together are no wider than the column.
    pieces = wrap.shattered and len(before) + len(after) < wrap.width
    return wrap.ragged and not before.isupper() and (pieces or not first)


def _counts_on(before: str, after: str, first: bool) -> bool:
    """Whether a marker is a list's, though the line above it is full and has no stop."""
    return (first and bool(ITEM_OPENING.match(before.lstrip()))) or (
        after[1:3] == ") " and before.count("(") <= before.count(")")
    )


def _is_heading(lines: list[TextLine], wrap: Wrap) -> bool:
    """A line in Title Case after a sentence with no stop. Straight above a heading, it ends that sentence."""
    titled = [line.text.replace("'", "").replace("’", "").istitle() for line in lines]
    return titled[0] and not any(titled[1:]) and _stands_alone(lines, wrap)


def _stands_alone(lines: list[TextLine], wrap: Wrap) -> bool:
    """Whether a line stops short of the margin without ending a sentence, as a heading does."""
    line, after = lines[0].text, lines[1].text.lstrip() if len(lines) > 1 else ""
    if wrap.shattered or (closed(line) and not (line.endswith(":") and line.istitle())):
        return False
    return not (after[:1].islower() or line.endswith(("-", ",")) or (after and wrap.forced(line, after)))


def _from_forum(text: str) -> str:
    """Without the tags of a forum post. They come in pairs, unlike an item's "[b]"."""
    closing = {name.lower() for name in _FORUM_END.findall(text)}

    def unmarked(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        return tag[0] if name not in closing else "**" if name == "b" else ""

    return _FORUM_TAG.sub(unmarked, text).strip() if closing else text


def _block(text: str, line: TextLine, indents: list[int]) -> Block:
    """A paragraph, or a bulleted item whose depth is told by the indents of the items before it."""
    if title := _ORNAMENTED.fullmatch(text):
        indents.clear()
        return Block(title[2], page=line.page, bold=len(title[2]))
    text = _from_forum(text)
    bullet = BULLETS.match(text)
    words = text[bullet.end() :] if bullet else text
    starred = _STARRED.match(words)
    bold = len(starred[2]) if starred and starred[1] == "**" else 0
    words = _STARRED.sub(r"\2", words) if "*" in words else words
    if not bullet:
        indents.clear()
        return Block(words, page=line.page, bold=bold)
    spaced = line.text.expandtabs(4)
    indent = len(spaced) - len(spaced.lstrip())
    while indents and indents[-1] >= indent:
        indents.pop()
    indents.append(indent)
    return Block(words, "item", page=line.page, level=len(indents), bold=bold)
