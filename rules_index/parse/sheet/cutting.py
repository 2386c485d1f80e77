"""An errata sheet, a Q&A or a variant, cut into its entries. One sheet often mixes all three."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from rules_index.model.blocks import Block
from rules_index.model.source import Kind
from rules_index.parse.amendments.edits import read_edits
from rules_index.parse.amendments.heads import Head, case_spoken_of, is_marked, read_head
from rules_index.parse.amendments.tabular import OLD_WORDING, old_and_new
from rules_index.parse.dates import heading_date
from rules_index.parse.errata_words import COMPONENT, LIMITED, MISTAKE
from rules_index.parse.lists import is_item
from rules_index.parse.looks import is_title
from rules_index.parse.masthead import is_heading
from rules_index.parse.rulings.bylines import Byline, read_byline
from rules_index.parse.rulings.turns import (
    OFFICIAL,
    Turn,
    answered_in_line,
    is_attribution,
    read_turn,
    speaker,
)
from rules_index.parse.sheet.components import component_entry, component_named
from rules_index.parse.sheet.lines import one_to_a_block, with_odd_numbers_bracketed
from rules_index.parse.targets import opening_targets
from rules_index.read.unwrap import closed

_LONGEST_QUESTION = 9
"""In paragraphs."""
_TAGGING = re.compile(r"(?:rules? )?(addition|correction)s", re.IGNORECASE)
_GENERAL = re.compile(r"errat|addend|correction|clarification|change|question|answer|q ?& ?a|faq|^rule", re.I)


@dataclass
class SheetEntry:
    form: Literal["amendment", "exchange", "prose"]
    head: Head
    """Its own opening, or that of the heading it is filed under."""
    page: int | None
    blocks: list[Block] = field(default_factory=list)
    """An amendment's words, without its head."""
    turns: list[Turn] = field(default_factory=list)
    """An exchange's blocks, read."""
    bullet: int = 0
    """For an entry that names its case in a bullet, the bullet's depth: the next as deep is another entry."""


def cut_entries(blocks: Sequence[Block], kind: Kind, own_cases: bool = False) -> list[SheetEntry]:
    """With `own_cases`, a number with no tag or instruction opens a rule of the document's own."""
    entries = one_to_a_block(blocks)
    if kind in ("errata", "qa"):
        entries = with_odd_numbers_bracketed(entries)
    return _Cutter(entries, kind, own_cases).cut()


class _Cutter:
    def __init__(self, blocks: list[Block], kind: Kind, own_cases: bool) -> None:
        self._blocks, self._kind, self._own_cases = blocks, kind, own_cases
        self._turns = [read_turn(block) for block in blocks]
        self._style = _style(self._turns, blocks)
        self._entries = [SheetEntry("prose", Head(), None)]
        labels = sum(turn.answers for turn in self._turns)
        self._labels_answers = (
            2 * labels >= sum(turn.asks for turn in self._turns) and self._style != "bullet"
        )
        self._filed = Head()
        self._tag = ""
        """What a heading such as "Additions" makes of the entries under it."""
        self._scope = ""
        """A heading such as "Proposed Changes", which limits the entries under it."""
        self._component = ""
        """What a heading such as "Card Errata" says that the entries under it are about."""
        self._date: str | None = None
        """That of a heading such as "Added 4 March 2009", for the answers under it."""
        self._attributed = False

    def cut(self) -> list[SheetEntry]:
        remarks = SheetEntry("prose", Head(), None)
        asker = speaking = ""
        byline = Byline()
        remarking = False
        bystanders = self._bystanders()
        for at, block in enumerate(self._blocks):
            if self._kind == "qa" and is_attribution(block):
                self._attributed, speaking, byline = True, speaker(block), read_byline(block.text)
                # What the asker adds is no answer, however sure of it he is.
                remarking = bool(speaking) and speaking == asker and not self._post_asks(at + 1)
                remarking = remarking or at in bystanders
                continue
            if remarking:
                remarks.blocks.append(replace(block, place="sidebar"))
                continue
            if block.rows or block.place != "body" or not self._opens(at):
                self._entries[-1].blocks.append(block)
            elif self._attributed:
                asker = speaking
            if self._entries[-1].form == "exchange":
                # The name over a quoted question is the asker's, though the reply follows under it.
                said_by = byline if speaking != asker else Byline()
                said_by = self._turns[at].byline.or_else(said_by).or_else(Byline(date=self._date))
                self._entries[-1].turns.append(replace(self._turns[at], byline=said_by))
            self._attributed = False
        for entry in self._entries if not self._labels_answers else ():
            if len(entry.turns) == 1:
                entry.turns = [answered_in_line(entry.turns[0])]
        return [*self._entries, remarks] if remarks.blocks else self._entries

    def _bystanders(self) -> set[int]:
        """The other players' replies to a question that the designer has answered."""
        threads: list[dict[int, bool]] = [{}]
        for at, block in enumerate(self._blocks):
            if not is_attribution(block):
                continue
            official = bool(OFFICIAL.search(block.text))
            if not official and self._post_asks(at + 1):
                threads.append({})
            else:
                threads[-1][at] = official
        return {at for replies in threads if any(replies.values()) for at in replies if not replies[at]}

    def _opens(self, at: int) -> bool:
        block, turn, current = self._blocks[at], self._turns[at], self._entries[-1]
        head = None if turn.answers else read_head(block.text)
        if self._opens_question(at, head):
            return self._open("exchange", self._filed, block, block)
        if self._kind == "errata" and current.form != "exchange" and not opening_targets(block.text)[0]:
            if not (head and head.words) and self._heads_a_run(at):
                return self._open_heading(at)
            if self._is_text_of_component(block, current):
                return False
            if entry := component_entry(block.text, self._component):
                return self._open_component(entry, block)
            if self._component and head and head.cases and head.subject and not is_marked(head):
                return False  # a card's own text may cite a rule by its title
        if head and head.cases and not head.tag and self._files(block, head):
            head = replace(head, subject=opening_targets(block.text)[1].strip(" .:"), words="")
            self._scope = "" if "scenario" in self._scope.lower() else self._scope
        if head and self._opens_entry(head, current):
            return self._open_amendment(head, block)
        if self._is_heading(at):
            return self._open_heading(at)
        if current.form == "exchange" or self._leads_in(current) or self._own_cases:
            return False
        return self._opens_unheaded(block, current)

    def _open(
        self, form: Literal["amendment", "exchange", "prose"], head: Head, at: Block, *blocks: Block
    ) -> bool:
        if form == "amendment" and head.cases and not head.scope:
            head = replace(head, scope=self._scope)
        self._entries.append(SheetEntry(form, head, at.page, list(blocks)))
        return True

    def _open_heading(self, at: int) -> bool:
        block = self._blocks[at]
        title = block.text.rstrip(":")
        tagged = _TAGGING.fullmatch(title)
        self._scope = title if self._kind == "errata" and at and LIMITED.search(title) else ""
        self._tag = tagged[1].lower() if tagged else ""
        self._component = component_named(title)
        self._date = heading_date(title) or self._date if at else None
        self._filed = Head(subject=self._component or ("" if _GENERAL.search(title) else title))
        return self._open("prose", self._filed, block, block)

    def _heads_a_run(self, at: int) -> bool:
        """Whether it is a heading such as "Card Errata", and not the title of the sheet."""
        block = self._blocks[at]
        titled = block.form == "heading" or (_GENERAL.search(block.text) and not block.text.endswith("."))
        return bool(titled and component_named(block.text) and not component_entry(block.text, ""))

    def _is_text_of_component(self, block: Block, current: SheetEntry) -> bool:
        """After "The card should read:" come the card's own words, however much they look like an entry."""
        announced = bool(current.blocks) and self._leads_in(current) and not current.head.cases
        return announced and bool(COMPONENT.search(current.head.subject)) and block.form != "heading"

    def _open_component(self, head: Head, block: Block) -> bool:
        self._filed = Head(subject=self._component)
        words = [replace(block, text=head.words, form="paragraph", bold=0, level=0)] if head.words else []
        return self._open("amendment", head, block, *words)

    def _opens_question(self, at: int, head: Head | None) -> bool:
        turn, current = self._turns[at], self._entries[-1]
        in_exchange = current.form == "exchange"
        waiting = in_exchange and self._unanswered(at)
        if turn.labelled:
            shares_answer = waiting and not turn.cases and self._answered_together(at)
            return not (shares_answer or (waiting and turn.whole.startswith(">")))
        if turn.answers or (self._awaits_label(current) and not turn.cases):
            return False
        if head and head.cases and not turn.plainly_asks and is_marked(head):
            return False
        answered = turn.answer or any(following.answers for following in self._turns[at + 1 : at + 2])
        evident = turn.asks and not waiting and bool(turn.cases or answered)
        if self._kind != "qa":
            ends_asking = turn.text.endswith("?") and not waiting and not self._own_cases
            return turn.plainly_asks and (evident or ends_asking)
        if evident and self._style != "bullet":
            return True
        return self._opens_in_style(at, in_exchange, waiting)

    def _opens_in_style(self, at: int, in_exchange: bool, waiting: bool) -> bool:
        turn = self._turns[at]
        if self._style == "attributed":
            return self._attributed and self._post_asks(at)
        if turn.listed == self._style:
            before = self._turns[at - 1]
            in_list = before.whole.endswith(":") or (before.listed == turn.listed and not before.asks)
            return turn.plainly_asks or not (in_exchange and in_list)
        if not in_exchange:
            return turn.plainly_asks if self._style in ("bullet", "number") else turn.asks
        return self._style == "plain" and turn.plainly_asks and not waiting

    def _answered_together(self, at: int) -> bool:
        """Whether the answer after this question is to the one before it too: "No to both."."""
        return any(
            t.answers and re.search(r"\b(?:to|for) both\b", t.text[:30]) for t in self._turns[at : at + 2]
        )

    def _awaits_label(self, entry: SheetEntry) -> bool:
        """Where answers are labelled, a question goes on until its answer's label."""
        unanswered = not any(turn.answers or turn.answer for turn in entry.turns[:_LONGEST_QUESTION])
        return self._labels_answers and 0 < len(entry.turns) < _LONGEST_QUESTION and unanswered

    def _files(self, block: Block, head: Head) -> bool:
        """Whether it is a case's number and title alone, with entries to follow."""
        titled = block.form == "heading" or is_title(opening_targets(block.text)[1].strip(" .:"))
        return titled and not block.text.endswith(".") and not is_marked(head)

    def _unanswered(self, at: int) -> bool:
        """Whether the block before this one leaves a question open."""
        before = self._turns[at - 1]
        return not before.answer and (before.labelled or (before.asks and before.text.endswith("?")))

    def _post_asks(self, at: int) -> bool:
        for block, turn in zip(self._blocks[at : at + 12], self._turns[at : at + 12], strict=True):
            if is_attribution(block) or turn.answers:
                break
            if turn.plainly_asks:
                return True
        return False

    def _opens_entry(self, head: Head, current: SheetEntry) -> bool:
        if current.form == "exchange":
            if head.cases and (is_marked(head) or not head.words):
                return True
            answered = len(current.turns) > 1 or bool(current.turns[0].answer)
            if self._kind != "qa":
                return bool(head.cases) or (answered and not head.tag)
            # A number that opens a paragraph of a thread is a player citing it.
            cites = self._style in ("bullet", "attributed") or head.words[:1] in ('"', "“")
            return bool(head.cases) and answered and not cites
        if head.cases or head.page is not None:
            # The new wording of a case may open with its number.
            return not (
                self._leads_in(current) and head.cases == current.head.cases != () and not is_marked(head)
            )
        return not self._leads_in(current) or (not current.blocks and bool(head.tag))

    def _open_amendment(self, head: Head, block: Block) -> bool:
        marked = is_marked(head)
        if self._own_cases and not marked:
            self._filed = Head(cases=head.cases, subject=head.subject)
            return self._open("prose", self._filed, block, block)
        if not marked and not head.tag:
            head = replace(head, tag=self._tag)
        if not head.cases and not head.subject and head.page is None:
            head = replace(head, cases=self._filed.cases, subject=self._filed.subject)
        elif (
            not head.cases and self._filed.cases and not COMPONENT.search(head.subject) and head.page is None
        ):
            head = replace(head, cases=self._filed.cases)
        if head.cases:
            self._component = ""
        if self._entries[-1].form != "exchange" or not head.words:
            self._filed = Head(cases=head.cases, subject=head.subject)
        form = "paragraph" if block.form == "item" else block.form
        words = [replace(block, text=head.words, form=form, bold=0, level=0)] if head.words else []
        self._open("amendment", head, block, *words)
        self._entries[-1].bullet = block.level if block.form == "item" else 0
        return True

    def _opens_unheaded(self, block: Block, current: SheetEntry) -> bool:
        """A paragraph with no number is an entry if it gives an instruction or mends a component."""
        if current.blocks and current.form == "amendment" and not closed(current.blocks[-1].text):
            return False
        instructs = bool(read_edits(block.text[:400]))
        component = COMPONENT.search(block.text)
        if block.form == "item" and 0 < block.level <= current.bullet and not instructs:
            self._filed = Head(cases=tuple(filter(None, [case_spoken_of(block.text)])))
            return self._open_amendment(replace(self._filed, words=block.text), block)
        head = self._filed
        if head.cases:
            misprinted = re.search(r"\bmisprint", block.text) or (component and instructs)
            named = (
                case_spoken_of(block.text) if self._kind == "errata" and MISTAKE.search(block.text) else None
            )
            if named:
                self._filed = head = Head(cases=(named,))
            elif misprinted and block.form != "item":
                self._filed = head = Head()
            elif not instructs:
                return False
        elif self._kind == "errata" and not self._component and (named := case_spoken_of(block.text)):
            head = Head(cases=(named,))
        elif not instructs:
            mends = MISTAKE.search(block.text) and (component or head.subject)
            listed = COMPONENT.search(head.subject) and (current.form == "prose" or block.form == "item")
            if self._kind != "errata" or not (mends or listed):
                return False
        return self._open("amendment", head, block, replace(block, form="paragraph", level=0))

    def _leads_in(self, entry: SheetEntry) -> bool:
        """Whether the entry's words are still to come."""
        last = entry.blocks[-1].text if entry.blocks else ":"
        half = OLD_WORDING.match(last) and not old_and_new(last)
        return entry.form == "amendment" and (last.endswith(":") or bool(half))

    def _limits_what_follows(self, at: int) -> bool:
        """A short line over numbered entries, in whatever type: "Proposed changes (not official)"."""
        text, following = self._blocks[at].text, self._blocks[at + 1 : at + 2]
        short = self._kind == "errata" and len(text) < 60 and text[-1] not in ".?" and LIMITED.search(text)
        return bool(short and following and opening_targets(following[0].text)[0] and not is_item(text))

    def _is_heading(self, at: int) -> bool:
        block, current = self._blocks[at], self._entries[-1]
        if self._limits_what_follows(at) or (heading_date(block.text) and not self._awaits_label(current)):
            return True
        if block.form == "heading" or not is_heading(block):
            return block.form == "heading"
        if current.form == "prose" or is_item(block.text):
            return current.form == "prose"
        if self._leads_in(current) or (current.form == "exchange" and self._unanswered(at)):
            return False
        before = self._blocks[at - 1]
        after = self._blocks[at + 1].text if at + 1 < len(self._blocks) else ""
        ended = closed(before.text) or before.form != "paragraph"
        # Not a table's cell, a signature, or a sentence's first words on a line of their own.
        return ended and bool(after) and not after[0].islower() and not block.text.startswith(("The ", "A "))


def _style(turns: Sequence[Turn], blocks: Sequence[Block]) -> str:
    """How the sheet shows where a question begins."""
    asking = [turn for turn in turns if turn.asks]
    if asking and 2 * sum(turn.labelled for turn in asking) > len(asking):
        return "labelled"
    if sum(map(is_attribution, blocks)) > 1:
        return "attributed"
    # A thread's posts open with a bullet, whatever their first paragraph says.
    posts = [
        at for at, (turn, after) in enumerate(pairwise(turns)) if turn.listed == "bullet" != after.listed
    ]
    first = next((at for at, turn in enumerate(turns) if turn.asks), 0)
    if len(posts) > 1 and posts[0] <= first and not turns[posts[0] - 1].listed:
        return "bullet"
    for style in ("bullet", "number"):
        if 4 * sum(turn.listed == style for turn in asking) >= len(asking) > 0:
            return style
    return "plain"
