"""Blocks to paragraphs: telling rules from examples, notes and commentary, and lists from prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.text import Paragraph, Role
from rules_index.parse.joining import rejoin
from rules_index.parse.lists import Nesting, is_item
from rules_index.parse.looks import is_title
from rules_index.parse.sentences import split_sentences
from rules_index.parse.tables import recover_tables, to_table

_DEEPEST = 9
_COMMENTARY = (
    r"(?:(?:design(?:er)?|develop(?:er|ment)|historical|history|play(?:er|ing)?|strategy|author|digest)"
    r"(?:['’]?s['’]?)? (?:notes?|hints?|tips?|comments?|commentary)|commentary|rationale)"
)
_LABELS: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("commentary", re.compile(rf"[(\[]?{_COMMENTARY}(?: ?#?\d)?(?:\s?[:.–—-]|$| (?-i:[A-Z]))", re.I)),
    (
        "example",
        re.compile(
            r"[(\[]?(?:(?:\w+ ){0,2}examples?(?: [^:.]{1,50})?:|ex:|examples?\b(?! (?-i:[a-z])))", re.I
        ),
    ),
    ("note", re.compile(r"[(\[]?(?:(?i:(?:(?!see)[a-z]{3,12} )?notes?\s?[:–—-])|NOTE\b|N\.?B\b)")),
)
_RULE_LABEL = re.compile(r"(?:general rules?|procedure|cases):?(?:$|(?<=:) )", re.IGNORECASE)
_INLINE_COMMENTARY = re.compile(rf"(?<=[.!?)] )(?=(?-i:[A-Z])){_COMMENTARY}:", re.IGNORECASE)
_TITLES: tuple[tuple[Role, re.Pattern[str]], ...] = (
    (
        "commentary",
        re.compile(
            rf"""(?-x:{_COMMENTARY})
               | (?:(?!and\ |with\ )\w+\ ){{0,2}}                      # Second Edition Designer's Notes
                 (?:design(?:er)?|developer|historical)(?:['’]?s['’]?)?\ notes?
                 (?:\ (?:on|for|by)\ .*|\ (?:and|&)\ credits)?         # Design Notes on Supply
               | (?:game\ |design\ )?credits | bibliography | historical\ background | acknowledge?ments
               | counter\ ?(?:sheets?|manifest|scans?)(?:\ \(?\w+\)?)?""",
            re.IGNORECASE | re.VERBOSE,
        ),
    ),
    ("example", re.compile(r"(?:(?!and |with )\w+ ){0,2}examples?(?: of (?:\w+ ?){1,3})?", re.IGNORECASE)),
)
_IMPRINT = re.compile(
    r"""\bP\.?\ ?O\.?\ ?B(?:ox)?\.?\ \d | \b[A-Z]{2},?\ \d{5}\b          # P.O. Box 12, Millrace, OR 97001
      | (?:©|\b(?i:copyright))\ ?©?\ ?\d{4} | \b(?i:all\ rights\ reserved)\b
      | (?:^|:\ |\b(?i:visit)\ )(?:www\.|https?://)\S+$                  # For news, see: www.example.com""",
    re.VERBOSE,
)
_LONGEST_IMPRINT = 160
_COMMANDS = re.compile(r"\b(?:may|must|cannot|shall)\b")


def to_paragraphs(blocks: Iterable[Block], usual: Role = "rule") -> tuple[Paragraph, ...]:
    """The paragraphs of one case or entry. `usual` is the role of those that give no sign of their own."""
    kept = [block for block in blocks if block.place != "furniture" and block.text]
    whole = [piece for block in rejoin(recover_tables(kept)) for piece in _parted(block)]
    whole = list(_with_lists_whole(_with_leads_apart(whole)))
    paragraphs: list[Paragraph] = []
    depths = _Depths()
    for at, (block, role) in enumerate(zip(whole, _roles(whole, usual), strict=True)):
        if block.rows:
            above = paragraphs[-1].text if paragraphs and not paragraphs[-1].table else ""
            table = to_table(block, above if is_title(above) else "")
            depths.interrupt()
            paragraphs.append(Paragraph(table.text, role, block.page, table=table))
        elif role == "item":
            depth = depths.of(block, whole[at + 1].text if at + 1 < len(whole) else "")
            paragraphs.append(Paragraph(block.text, role, block.page, depth))
        else:
            depths.interrupt()
            paragraphs.append(Paragraph(block.text, role, block.page))
    return tuple(paragraphs)


def role_under(title: str) -> Role | None:
    """The role of all that stands under a title such as "Designer's Notes" or "Example of Play"."""
    return next((role for role, pattern in _TITLES if pattern.fullmatch(title)), None)


def labelled_role(text: str) -> Role | None:
    """The role that a paragraph's opening words give it."""
    return next((role for role, label in _LABELS if label.match(text)), None)


def _parted(block: Block) -> Iterator[Block]:
    """A designer's note that was run on to a rule is set apart from it."""
    found = (
        None if block.rows or block.kind or block.place != "body" else _INLINE_COMMENTARY.search(block.text)
    )
    if found:
        yield replace(block, text=block.text[: found.start()].rstrip())
        yield Block(block.text[found.start() :], page=block.page)
    else:
        yield block


def _is_listed(block: Block) -> bool:
    return block.place == "body" and not block.rows and (block.form == "item" or is_item(block.text))


def _with_leads_apart(blocks: Sequence[Block]) -> Iterator[Block]:
    """The rule resumes where an example's paragraph ends in a lead to a list: "… A barge must then:"."""
    for block, following in zip_longest(blocks, blocks[1:]):
        leads = following and _is_listed(following) and not following.italic and block.text.endswith(":")
        if leads and not block.kind and labelled_role(block.text) in ("example", "commentary"):
            start = split_sentences(block.text)[-1][0]
            if start and _COMMANDS.search(block.text, start):
                yield replace(block, text=block.text[:start].rstrip())
                block = Block(block.text[start:], page=block.page)
        yield block


def _with_lists_whole(blocks: Iterable[Block]) -> Iterator[Block]:
    """A sidebar or a caption within a list comes after it, so that the list stays with its lead."""
    waiting: list[Block] = []
    listing = False
    for block in blocks:
        if listing and block.place != "body":
            waiting.append(block)
            continue
        if not _is_listed(block):
            yield from waiting
            waiting = []
        listing = _is_listed(block) or (block.place == "body" and block.text.endswith(":"))
        yield block
    yield from waiting


def is_imprint(text: str) -> bool:
    """A publisher's address, web address or notice of copyright."""
    return len(text) < _LONGEST_IMPRINT and bool(_IMPRINT.search(text)) and not _COMMANDS.search(text)


def _roles(blocks: Sequence[Block], usual: Role) -> Iterator[Role]:
    last_rule_label = max(
        (at for at, block in enumerate(blocks) if _RULE_LABEL.match(block.text)), default=-1
    )
    running: Role | None = None
    """The role of an example or a comment that may go on in the next paragraph."""
    opener = Block("")
    for at, block in enumerate(blocks):
        if block.role:
            yield block.role
        elif block.place in ("sidebar", "caption"):
            yield block.place
        elif block.rows:
            yield "table"
        elif block.kind:
            yield _mended_role(block)
        elif label := labelled_role(block.text):
            running, opener = None if label == "note" else label, block
            yield label
        elif block.form == "heading" or _RULE_LABEL.fullmatch(block.text):
            running, opener = role_under(block.text), block
            yield "subheading"
        elif is_imprint(block.text):
            yield "commentary"
        elif running and _goes_on(opener, blocks[at - 1], block, at < last_rule_label):
            yield running
        else:
            running = None
            listed = block.form == "item" or is_item(block.text)
            yield "item" if listed and usual == "rule" else usual


def _mended_role(block: Block) -> Role:
    if block.form == "item":
        return "item"
    return "subheading" if block.bold >= len(block.text) else labelled_role(block.text) or "rule"


def _goes_on(opener: Block, before: Block, block: Block, rule_ahead: bool) -> bool:
    """Taking a rule for an example would hide it, so the page has to show that the example goes on."""
    if _RULE_LABEL.match(block.text):
        return False
    if len(opener.text) < 40 and not opener.text.endswith("."):
        counted_on = is_item(before.text) and is_item(block.text)  # "Examples:", then 1., 2. and 3.
        return before is opener or counted_on or rule_ahead or block.italic
    listed = block.form == "item" or is_item(block.text)
    return (opener.italic and block.italic) or (listed and opener.text.endswith(":"))


class _Depths:
    """Marked items nest by their markers, and bullets by their indents under the last marked item."""

    def __init__(self) -> None:
        self._nesting = Nesting()
        self._under = 0
        """The depth of the last marked item, less its indent."""
        self._open: list[int] = []

    def of(self, block: Block, following: str) -> int:
        """Never more than one deeper than the item before it."""
        depth = max(block.level, 1)
        if not block.kind and self._nesting.take(block.text, following):
            depth = max(len(self._nesting.open), depth)
            self._under = depth - block.level
        else:
            depth += self._under
        self._open = [*(each for each in self._open if each < depth), depth][:_DEEPEST]
        return len(self._open)

    def interrupt(self) -> None:
        self._under = 0
        self._open = []
        self._nesting.paused = True
