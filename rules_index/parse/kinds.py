"""What kind each part of a file is, from its headings and from the form of what stands under them.

A heading alone never takes a rulebook's cases from it: where the numbering counts on, the rules go on.
"""

import re
from collections.abc import Iterator, Sequence

from rules_index.model.blocks import Block
from rules_index.model.document import Part
from rules_index.model.source import Kind
from rules_index.parse.amendments.heads import case_spoken_of, is_marked, read_head
from rules_index.parse.amendments.tabular import rows_as_entries
from rules_index.parse.looks import is_title
from rules_index.parse.masthead import is_heading, title_lines
from rules_index.parse.numbering import chapter, comes_next, counts_through
from rules_index.parse.rulings.turns import Turn, is_attribution, read_turn
from rules_index.parse.targets import opening_targets

_NAMES: dict[Kind, str] = {
    "errata": r"errat(?:a|um)|addend(?:a|um)|corrections|clarifications|corrigenda|amendments"
    r"|change ?(?:log|list)"
    r"|(?:rules? |list of )changes|^changes",
    "qa": r"q ?(?:&|and|\+|/) ?as?|^qa|^(?:subject: )?(?:re|fwd?)(?=:)|faqs?"
    r"|(?:frequently asked |rules? "
    r"|common )?questions(?: (?:and|&) answers)?|rulings",
    "house": r"house ?rules?",
    "variant": r"variants?(?: rules)?",
    "optional": r"optional (?:(?:and|&) \w+ )?rules|experimental rules",
    "aid": r"play(?:er'?s?)? ?aids?|summary|quick reference|reference (?:card|sheet)|cheat ?sheet|crib sheet"
    r"|charts (?:and|&) tables",
}
_NAMED = {kind: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for kind, words in _NAMES.items()}
_BOOK = re.compile(
    r"\b(?:rules of play|rule ?book|(?:living|exclusive|standard|series) rules|incorporat\w+|includ\w+)\b",
    re.I,
)
_FILLER = re.compile(
    r"\b(?:and|the|to|of|known|official|unofficial|additional|other|more|further|general|new|rules?"
    r"|game|part|appendix|[a-z]|[ivx]+)\b|[\W\d]",
    re.I,
)
# Headings that begin another of a book's main parts.
_MAIN_PART = re.compile(
    r"(?:.{0,40} rules|(?:the )?scenarios?\b.{0,30}|.{0,20}(?:design|develop|histor|play)\S{0,6} notes"
    r"|credits|index|glossary"
    r"|bibliography|(?:extended |comprehensive )?examples? of play|introduction|appendix\b.{0,40}):?",
    re.IGNORECASE,
)
_CALLED_OPTIONAL = re.compile(
    r"""(?:use[ ])?(?:all[ ](?:of[ ])?)?(?:the[ ]following|these|the(?=[ ]rules[ ]in[ ]this))[ ]
        (?:\w+[ ]){0,2}rules[ ]
        (?:in[ ]this[ ]\w+[ ])?(?:are[ ](?:all[ ]|entirely[ ]|strictly[ ])?optional
          |(?:(?:apply|are[ ]used)[ ])?(?:only[ ])?(?:when|if|with)[ ][^.]{0,60}\boptional\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_BOOK_HEADING = re.compile(r"^variant$|^(?:rules )?questions\W*$|change", re.IGNORECASE)
# A cheap test that spares most of a book's paragraphs the reading of their heads.
_MAY_AMEND = re.compile(
    r"clarif|correct|add(?:ed|ition|\b)|chang|delet|omi[st]|errat|amend|revis|typo|new|should|replac"
    r"|rewr|insert|remove"
    r"|strike|substitute|s/b|misprint|read\b|ignore|->|→"
)
_MISPRINT = re.compile(r"\b(?:typo|misprint)", re.IGNORECASE)
_SHORT_AID = 12_000


def split_parts(blocks: Sequence[Block], name: str) -> list[Part]:
    """The file's blocks, all of them and in order, in runs of one kind."""
    places = [at for at, block in enumerate(blocks) if block.place == "body" and block.text]
    if any(block.kind for block in blocks):
        kinds = {at: block.kind for at, block in enumerate(blocks) if block.kind}
    else:
        kinds = dict(zip(places, _Survey([blocks[at] for at in places]).kinds(name), strict=True))
    runs: list[tuple[Kind, list[Block]]] = []
    for at, block in enumerate(blocks):
        kind = kinds.get(at) or (runs[-1][0] if runs else next(iter(kinds.values()), "rules"))
        if not runs or runs[-1][0] != kind:
            runs.append((kind, []))
        runs[-1][1].append(block)
    return [Part(kind, tuple(run)) for kind, run in runs]


def has_own_cases(blocks: Sequence[Block]) -> bool:
    """Whether a variant or a set of house rules numbers rules of its own, rather than citing the game's."""
    survey = _Survey(blocks)
    numbers = survey.plain_numbers(range(len(blocks)))
    return not numbers or counts_through(numbers, fewest=2)


def _kinds_named(text: str) -> list[Kind]:
    places = {kind: found.start() for kind, words in _NAMED.items() if (found := words.search(text))}
    return sorted(places, key=places.__getitem__)


class _Survey:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._numbers: dict[int, str] = {}
        self._amending: set[int] = set()
        self._asking: set[int] = set()
        for at, block in enumerate(blocks):
            if entries := [each.text for each in rows_as_entries(block)] if block.rows else []:
                self._survey_table(at, entries)
                continue
            head = read_head(block.text[:400]) if _MAY_AMEND.search(block.text[:400].lower()) else None
            if ("?" in block.text or block.text.startswith("Q")) and _is_question(read_turn(block)):
                self._asking.add(at)
            elif (head and (head.cases or head.subject or head.page) and is_marked(head)) or (
                _MISPRINT.search(block.text, 0, 200) and case_spoken_of(block.text)
            ):
                self._amending.add(at)
            elif numbers := opening_targets(block.text)[0]:
                self._numbers[at] = numbers[0]
        # A number with a question or an instruction under it files them; it is no case.
        for at in self._asking | self._amending:
            if (
                at - 1 in self._numbers
                and len(blocks[at - 1].text) < 80
                and not opening_targets(blocks[at].text)[0]
            ):
                del self._numbers[at - 1]
        self._is_book = self._reads_as_book(range(len(blocks)))

    def _survey_table(self, at: int, entries: Sequence[str]) -> None:
        """A table with a row to each question or erratum, as a spreadsheet has them."""
        if 2 * sum("?" in entry for entry in entries) >= len(entries):
            self._asking.add(at)
        elif any((head := read_head(entry[:400])) and is_marked(head) for entry in entries):
            self._amending.add(at)

    def plain_numbers(self, span: range) -> list[str]:
        return [self._numbers[at] for at in span if at in self._numbers]

    def kinds(self, name: str) -> list[Kind]:
        lines = title_lines(self._blocks)
        dividers = dict(self._dividers(start=1))
        opening = range(min(dividers, default=len(self._blocks)))
        own = self._own_kind(
            " | ".join(line.text for line in lines[: len(opening)]), name, opening, bool(dividers)
        )
        kinds: list[Kind] = [own] * len(self._blocks)
        starts = [*dividers, len(self._blocks)]
        for (start, kind), limit in zip(dividers.items(), starts[1:], strict=True):
            span = range(start, self._end(start, limit, kind))
            if fitting := self._fitting(kind, own, span):
                kinds[span.start : span.stop] = [fitting] * len(span)
        return kinds

    def _reads_as_book(self, span: range) -> bool:
        numbers = self.plain_numbers(span)
        entries = sum(at in self._amending or at in self._asking for at in span)
        return len(numbers) > 3 * entries and (counts_through(numbers) or len(numbers) > 150)

    def _own_kind(self, title: str, name: str, opening: range, divided: bool) -> Kind:
        """The kind of whatever stands under no heading that names one."""
        named = _kinds_named(title)
        if _BOOK.search(title) and not {"errata", "qa"} & set(named):
            named = [kind for kind in named if kind in ("variant", "aid")]
        elif not named:
            named = _kinds_named(re.sub(r"[\W_]+", " ", name.rpartition(".")[0] or name))
        if self._reads_as_book(opening):
            alone = len(named) == 1 and not re.search(r"incorporat|includ|with", title, re.IGNORECASE)
            return named[0] if alone and named[0] not in ("errata", "qa") else "rules"
        for kind in ("house", "variant"):
            if named[:1] == [kind]:
                return named[0]
        posts = [at for at in opening if is_attribution(self._blocks[at])]
        if len(posts) > 1 and posts[0] < 8 and any("?" in b.text for b in self._blocks[posts[0] : posts[1]]):
            return "qa"
        if by_form := self._by_form(opening, named):
            return by_form
        if named and (len(named) == 1 or not divided or {"errata", "qa"}.issuperset(named)):
            return "errata" if named[0] == "qa" and "errata" in named else named[0]
        short = sum(len(block.text) for block in self._blocks) < _SHORT_AID
        first = self._blocks[0].text.lower() if self._blocks else ""
        return "aid" if short and first.endswith("sequence of play") else "rules"

    def _by_form(self, span: range, named: Sequence[Kind]) -> Kind | None:
        amending, asking = (sum(at in marked for at in span) for marked in (self._amending, self._asking))
        plain = len(self.plain_numbers(span))
        if named == ["optional"] or named == ["aid"]:
            return None
        expected = bool({"errata", "qa"} & set(named))
        if asking > amending and (expected or (asking >= plain and 6 * asking >= len(span))):
            return "qa" if "errata" not in named or asking > amending + plain else "errata"
        if amending and (expected or (2 * amending >= plain and 12 * amending >= len(span))):
            return "qa" if named == ["qa"] and asking else "errata"
        return None

    def _dividers(self, start: int) -> Iterator[tuple[int, Kind]]:
        """The headings that name a kind and little else, or that their first sentence calls optional."""
        for at in range(start, len(self._blocks)):
            block = self._blocks[at]
            if len(block.text) > 80 or block.form in ("item", "table"):
                continue
            title = opening_targets(block.text)[1].strip(" .:")
            named = [kind for kind in _kinds_named(title) if kind != "aid"]
            rest = title
            for kind in named:
                rest = _NAMED[kind].sub("", rest)
            following = self._blocks[at + 1].text if at + 1 < len(self._blocks) else ""
            if named and not _FILLER.sub("", rest) and not self._is_rule_of_book(title):
                yield at, "errata" if {"errata", "qa"} <= set(named) else named[0]
            elif (block.form == "heading" or is_title(title)) and _CALLED_OPTIONAL.match(following):
                yield at, "optional"

    def _is_rule_of_book(self, title: str) -> bool:
        """A line of the contents; or a glossary's word, an address for questions, or changes already made."""
        return bool(re.search(r"\d$", title) or (self._is_book and _BOOK_HEADING.search(title)))

    def _end(self, start: int, limit: int, kind: Kind) -> int:
        """Where the part under a heading stops."""
        heading = self._blocks[start]
        own = next(iter(opening_targets(heading.text)[0]), None)
        last = own or next(
            (self._numbers[at] for at in range(start, max(start - 60, -1), -1) if at in self._numbers), None
        )
        sheet = kind in ("errata", "qa")
        inside = [at for at in range(start + 1, limit) if at in self._numbers]
        # Optional rules that begin in the middle of a chapter end with it.
        bound = (
            last if own or (last and inside and chapter(self._numbers[inside[0]]) == chapter(last)) else None
        )
        introduces = not sheet and self._only_introduces(start)
        for at in range(start + 1, limit):
            block, number = self._blocks[at], self._numbers.get(at)
            if heading.form == block.form == "heading" and block.level <= heading.level:
                member = introduces or number or at in self._amending or at in self._asking
                if not member or block.level < heading.level:
                    return at
            title = opening_targets(block.text)[1].strip(" .") if len(block.text) < 70 else ""
            outranks = heading.form != "heading" or (block.form == "heading" and block.level <= heading.level)
            main_part = _MAIN_PART.fullmatch(title) and (is_title(title) or is_heading(block))
            # In a sheet of errata, "Exclusive Rules" only says which book the next entries are on.
            if outranks and main_part and (self._is_book or not sheet or title.lower().endswith("notes")):
                return at
            if not number:
                continue
            if sheet and self._is_book:
                ahead = self.plain_numbers(range(at, min(at + 30, limit)))[:4]
                if (last and comes_next(last, number)) or counts_through(ahead, fewest=3):
                    return at
            elif not sheet and bound and not _under(number, bound, whole_chapter=not own):
                return at
        return limit

    def _only_introduces(self, start: int) -> bool:
        """Whether the rules that a heading announces stand under headings set in the same type as itself."""
        under = self._blocks[start + 1 : start + 3]
        if len(under) < 2 or under[1].form != "heading":
            return False
        return bool(
            re.search(r"\bthe following (?:\w+ )?(?:rules|options|variants)\b", under[0].text[:200], re.I)
        )

    def _fitting(self, kind: Kind, own: Kind, span: range) -> Kind | None:
        """The kind that a heading gives to its part, if what stands there bears it out."""
        if kind == "qa":
            return kind if any(at in self._asking for at in span) else None if own == "rules" else "errata"
        if kind == "errata":
            if own in ("variant", "house") and not re.search("errat", self._blocks[span.start].text, re.I):
                return None
            entries = any(
                at in self._amending or at in self._numbers or at in self._asking for at in span[1:]
            )
            if own in ("rules", "aid") and (not entries or self._reads_as_book(span)):
                return None
            return self._by_form(span, ["errata", "qa"]) or kind
        if len(span) < 2 or (
            self._is_book
            and 2 * len(self.plain_numbers(span)) > len(self._numbers)
            and span.start < 60
            and self._restarts(span)
        ):
            return None
        # A variant printed inside another document is played only by choice.
        return kind if kind == own or (kind == "house" and not self._is_book) else "optional"

    def _restarts(self, span: range) -> bool:
        """Whether the book's first chapter comes after the heading, as after a line of the contents."""
        return any(chapter(number) == "1" for number in self.plain_numbers(span))


def _is_question(turn: Turn) -> bool:
    """Not the rhetorical one with which a book's introduction may open."""
    marked = turn.labelled or turn.answer or turn.listed or turn.cases
    return turn.plainly_asks and bool(marked or turn.text.endswith("?"))


def _under(number: str, heading: str, whole_chapter: bool) -> bool:
    if whole_chapter or heading.endswith(".0") or "." not in heading:
        return chapter(number) == chapter(heading)
    return number.startswith(heading)
