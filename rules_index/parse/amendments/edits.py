"""An entry's words, read as edits to the text of its case."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules_index.model.amendment import Edit, Locator
from rules_index.parse.amendments.locators import PLACE, Places
from rules_index.parse.amendments.phrases import CUE, Sense, continued, phrases_for
from rules_index.parse.amendments.quotes import QUOTE, mask_quotes
from rules_index.parse.errata_words import COMPONENT, ELLIPSIS, whole_sentences
from rules_index.parse.explanations import without_explanation

_LONGEST = 6000
"""How far into an entry instructions are looked for."""
_WORD_START = re.compile(rf"(?<![\w.'’-])(?:[\w\[(+]|{QUOTE}|{PLACE})")
_SENTENCE_END = re.compile(rf"\n|[.!?][)\]]?(?= |$)|(?<={QUOTE})(?= [A-Z])")
# An instruction is over where its sentence or clause is, or where a reason for it begins.
_OVER = re.compile(
    rf"""$|\n|[ ]?[.,;:!)(\[–—]|[ ](?:-[ ]|{QUOTE}|(?-i:[A-Z])|(?:and|then|also|because|since|so
        |as[ ](?:it|this|they|follows)|instead|for[ ](?:space|clarity
        |consistency)|to[ ](?:save|make|match|agree|avoid|clarify|reduce|emphasi[sz]e|reflect|fix
        |correct))\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# What may stand before an instruction in its sentence.
_LEAD_END = re.compile(
    rf"(?:^|[,;:)(–—-]|{PLACE}|{QUOTE}|\d|\b(?:and|also|then|please|just|simply|it|this|case|rule|line|part"
    rf"|including))\s*$",
    re.IGNORECASE,
)
_PART_OF = re.compile(
    rf"\b(?:beginning|start|end|part|half|rest|remainder|except|but|lines? \d+|\w+ (?:line|clause"
    rf"|words?))(?: of)?"
    rf"(?: {PLACE})?[ ,:]*$",
    re.IGNORECASE,
)
_DENIED = re.compile(r"\b(?:if|unless|when|do not|don['’]t|never|previous|earlier)\b", re.IGNORECASE)
_NEIGHBOUR = re.compile(
    rf"\b(?:(?P<after>after|follows|following)|before|preceding) (?:the (?:word |number )?)?({QUOTE}"
    rf"|\d{{1,4}}\b)",
    re.IGNORECASE,
)
_TIMES: tuple[tuple[int | None, re.Pattern[str]], ...] = (
    (2, re.compile(r"\b(?:twice|both|two (?:times|places|instances))\b", re.IGNORECASE)),
    (3, re.compile(r"\b(?:thrice|three (?:times|places|instances))\b", re.IGNORECASE)),
    (4, re.compile(r"\bfour times\b", re.IGNORECASE)),
    (None, re.compile(r"\b(?:throughout|everywhere|wherever|all|each|every)\b", re.IGNORECASE)),
)
_HEDGE = re.compile(
    r"""[ ,;(–—-]{1,4}(?:except|unless|if|when|but[ ](?:only|not|keep|leave)|only|on[ ]the
        |[^.;)]{0,40}\bonly(?:[.)]|$)
        |(?:in|for)[ ][^.;)]{0,30}\b(?:scenario|game|edition|printing|version)s?\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# A deletion that is only half of a replacement.
_REPLACED = re.compile(r",? and (?:\w+ ){0,2}(?:replaced|substituted)\b", re.IGNORECASE)
_A_PART = re.compile(rf"{PLACE}|{QUOTE}|\b(?:part|words?|phrase|clause|reference|line|bit)\b", re.IGNORECASE)
# New words in quotation marks, with an explanation or another instruction after them.
_QUOTED_WORDING = re.compile(rf"({QUOTE})(?=\.?\s[A-Z(\[]|,? (?:because|since|as|so|which)\b)")
_FEWEST_QUOTED = 3
"""Fewer words in quotation marks are a term with which the new wording opens."""
_RESTATES = re.compile(r"\b(?:should|must|ought|s/b|wording|correct text)\b(?!.*replace)", re.IGNORECASE)
_NAMES_NOTHING = re.compile(
    r"(?:\W|\b(?:this|case|rule|in|please|it|also|now|the|entire|whole)\b){0,40}", re.I
)


def read_edits(text: str) -> tuple[Edit, ...]:
    """What the entry asks to have done, in its order. Empty when it gives no instruction."""
    return tuple(_Reader(text).edits()) if CUE.search(text, 0, _LONGEST) else ()


class _Reader:
    def __init__(self, text: str) -> None:
        self._masked = mask_quotes(text)
        self._places = Places(self._masked.text, self._masked.words)
        self._text = self._places.text
        self._phrases = phrases_for(self._text)
        self._sentence = 0
        self._lead = ""
        """What the present sentence says before its instructions: "In the second paragraph,"."""

    def edits(self) -> Iterator[Edit]:
        done = 0
        for word in _WORD_START.finditer(self._text, 0, _LONGEST):
            if word.start() < done or not (phrase := self._phrase(done, word.start())):
                continue
            sense, found = phrase
            self._advance(done, found.start())
            again: re.Match[str] | None = found
            while again:
                if "rest" in again.re.groupindex and again["rest"] is not None:
                    new, done = self._rest(again.end())
                    yield self._checked(self._edit(sense, again, new))
                    break
                edit = self._checked(self._edit(sense, again, self._words(again, "new")))
                done = again.end()
                if sense == "vague" or not _OVER.match(self._text, done) or self._is_hedged(sense, done):
                    done = self._clause_end(done)
                    edit = replace(edit, action="vague", said=self._restore(self._text[again.start() : done]))
                yield edit
                again = continued(sense, self._text, done)

    def _rest(self, at: int) -> tuple[str, int]:
        """The new words that begin here, and where they end: with their quotation, or else with the entry."""
        quoted = _QUOTED_WORDING.match(self._text, at)
        if quoted and len((words := self._masked.words(quoted[1])).split()) >= _FEWEST_QUOTED:
            return words, quoted.end()
        return without_explanation(self._restore(self._text[at:])), len(self._text)

    def _explained(self, at: int, new: str) -> tuple[str, ...]:
        """What is quoted after an instruction's own words."""
        quoted = (self._masked.words(token) for token in re.findall(QUOTE, self._text[at:]))
        return tuple(words.strip(".,") for words in quoted if words != new)

    def _phrase(self, done: int, at: int) -> tuple[Sense, re.Match[str]] | None:
        for sense, pattern in self._phrases:
            if (found := pattern.match(self._text, at)) and CUE.search(self._text, at, at + 160):
                before = _SENTENCE_END.split(self._text[max(done, at - 200) : at])[-1]
                if self._is_instruction(sense, found, before, opens=bool(_LEAD_END.search(before[-20:]))):
                    return sense, found
        return None

    def _is_instruction(self, sense: Sense, found: re.Match[str], before: str, opens: bool) -> bool:
        """Rules, too, say "remove" and "should be": they speak of counters, not of words."""
        groups = found.groupdict()
        if groups.get("old_figure") and groups.get("new_figure"):
            corrects = re.search(r"should|reference|ought|must read", found[0], re.IGNORECASE)
            spelled = groups["old_figure"].isalpha()
            return bool(corrects and not spelled) or (opens and bool(_OVER.match(self._text, found.end())))
        if sense == "replace":
            return True
        if sense == "restate" and groups["rest"] is not None and re.search(r"\bbe\b", found[0]):
            return bool(_QUOTED_WORDING.match(self._text, found.end()))
        if sense == "vague":
            return (
                opens
                and not before.rstrip().endswith(("it", "this", "("))
                and (not before.strip() or bool(re.search(QUOTE, self._text)))
            )
        if sense in ("strike", "delete") and not _OVER.match(self._text, found.end()):
            return opens and bool(re.match(r"delet|strike", found[0], re.IGNORECASE))
        return opens

    def _is_hedged(self, sense: Sense, at: int) -> bool:
        """Whether the sentence goes on to narrow the instruction, or to widen it."""
        if sense == "strike" and re.match(r",? and (?:the|its|all|every|any)", self._text[at : at + 20]):
            return True
        if sense in ("strike", "delete") and _REPLACED.match(self._text, at):
            return True
        tail = _SENTENCE_END.split(self._text[at - 1 : at + 200])[0][1:]
        return bool(_HEDGE.match(tail))

    def _advance(self, done: int, at: int) -> None:
        pieces = _SENTENCE_END.split(self._text[max(0, done - 1) : at])
        if not done or len(pieces) > 1:
            self._sentence += 1
            # "Second paragraph." may stand as a sentence of its own before the instruction.
            alone = len(pieces) > 1 and re.fullmatch(rf"(?:[Ii]n |[ ,:]|of|{PLACE})+", pieces[-2][:40])
            self._lead = (pieces[-2] if alone else "") + pieces[-1]
        elif re.search(PLACE, pieces[0][1:]):
            self._lead = pieces[0][1:]

    def _clause_end(self, at: int) -> int:
        end = re.compile(rf"{_SENTENCE_END.pattern}|,? and (?=[a-z]+ed )|, (?=[a-z]+ed? {QUOTE})").search(
            self._text, at
        )
        return end.start() if end else len(self._text)

    def _edit(self, sense: Sense, found: re.Match[str], new: str) -> Edit:
        groups = found.groupdict()
        old, unit = self._words(found, "old"), groups.get("unit") or ""
        said = self._restore(found[0]).strip(" ,;\n").removeprefix("and ")
        within = self._places.within(found[0].replace(unit, "", 1))
        around = self._places.within(self._lead)
        within = (*(each for each in around if each.unit not in {own.unit for own in within}), *within)
        edit = Edit("vague", old, new.strip(), within, said=said, sentence=self._sentence)
        if sense in ("replace", "delete"):
            return self._replacement(edit, found)
        if sense == "insert":
            after = (groups.get("side") or "after").lower() in ("after", "following")
            unit = unit or (within[-1].unit if within else "")
            return replace(
                edit,
                action="insert",
                new=_on_its_own_line(edit.new, unit) if not old else edit.new,
                side="after" if after else "before",
                before=self._words(found, "next"),
            )
        if sense == "add":
            return self._addition(edit, unit, (groups.get("edge") or "").lower())
        if sense == "restate" and ELLIPSIS.search(edit.new) and not within:
            # Its own words say which part of the case it is.
            return replace(edit, action="restate", restates=True, explained=self._explained(found.end(), new))
        if sense == "vague" or _PART_OF.search(self._lead[-80:]):
            return replace(edit, action="restate" if sense == "restate" and "line" in self._lead else "vague")
        if _RESTATES.search(found[0]):
            edit = replace(edit, restates=True, explained=self._explained(found.end(), new))
        if within:
            return replace(edit, action="replace")
        # Whatever else the sentence names may be the thing that is meant, rather than the whole case.
        if not _NAMES_NOTHING.fullmatch(self._lead[-80:]):
            return edit
        # So may what the sentence before it names: "The last sentence is redundant. Delete."
        bare = not re.search(r"\b(?:rule|case|section|entire|whole)", found[0], re.IGNORECASE)
        if bare and sense != "restate" and _A_PART.search(self._text, 0, found.start()):
            return edit
        if sense == "rewrite" and (
            edit.new[:1].islower() or edit.new.startswith(("..", "…")) or " " not in edit.new
        ):
            sense = "restate"
        return replace(edit, action="restate" if sense == "restate" else "rewrite")

    def _replacement(self, edit: Edit, found: re.Match[str]) -> Edit:
        times = next((times for times, words in _TIMES if words.search(found[0])), 1)
        if _TIMES[-1][1].match(self._lead.strip()):
            times = None
        if (
            edit.new.endswith(",")
            and not edit.old.endswith(",")
            and self._text.startswith(" and ", found.end())
        ):
            edit = replace(edit, new=edit.new[:-1])
        if neighbour := _NEIGHBOUR.search(found[0]) or _NEIGHBOUR.search(self._lead):
            words = self._masked.words(neighbour[2])
            edit = replace(edit, after=words) if neighbour["after"] else replace(edit, before=words)
        return replace(edit, action="replace" if edit.old.strip() else "vague", times=times)

    def _addition(self, edit: Edit, unit: str, edge: str) -> Edit:
        new = _on_its_own_line(edit.new, unit)
        if counted := self._places.within(unit):
            return _as_numbered(replace(edit, action="insert", new=new), counted[0])
        if edge in ("beginning", "start"):
            return replace(edit, action="insert", new=new, side="before")
        if unit.lower().startswith(("bullet", "item")):
            return replace(edit, action="insert", new=new, within=(*edit.within, Locator("bullet", -1)))
        if not (edge or new != edit.new or whole_sentences(new)):
            return edit
        return replace(
            edit,
            action="insert" if edit.within or not (whole_sentences(new) or new != edit.new) else "append",
            new=new,
        )

    def _checked(self, edit: Edit) -> Edit:
        """Withholds an edit that is aimed at a component, is conditional, or has a quotation mark astray."""
        astray = self._masked.broken is not None and edit.new.count('"') + edit.new.count("“") > 0
        component = COMPONENT.search(self._lead)
        if component and re.match(r"chart|table|.*(?:CRT|TEC)", component[0], re.IGNORECASE):
            edit = replace(edit, within=(Locator("table"), *edit.within))
        elif component:
            return replace(edit, action="vague")
        return replace(edit, action="vague") if astray or _DENIED.search(self._lead) else edit

    def _words(self, found: re.Match[str], name: str) -> str:
        groups = found.groupdict()
        return self._masked.words(groups.get(name) or groups.get(f"{name}_figure") or "")

    def _restore(self, text: str) -> str:
        return self._masked.restore(self._places.restore(text))


def _on_its_own_line(new: str, unit: str) -> str:
    return "\n" + new if unit.lower().startswith(("para", "bullet", "item", "note", "ex")) else new


def _as_numbered(edit: Edit, place: Locator) -> Edit:
    """ "Add a new third paragraph" puts it after the second, and "a new item (d)" after the last item."""
    new = edit.new if place.unit == "sentence" else "\n" + edit.new.lstrip()
    if place.label:
        marked = re.match(rf"\(?{re.escape(place.label)}[.)]", new.lstrip(), re.IGNORECASE)
        earlier = str(int(place.label) - 1) if place.label.isdecimal() else chr(ord(place.label[-1]) - 1)
        new = new if marked else f"\n({place.label}) {new.lstrip()}"
        return replace(edit, new=new, within=(*edit.within, Locator("item", label=earlier)))
    if place.index is None or place.index == -1:
        if place.unit in ("bullet", "item"):
            return replace(edit, new=new, within=(*edit.within, place))
        return replace(edit, action="insert" if edit.within else "append", new=new)
    side = replace(edit, side="before") if place.index == 1 else edit
    return replace(
        side,
        new=new,
        within=(
            *edit.within,
            replace(place, index=max(place.index - 1, 1) if place.index > 0 else place.index + 1),
        ),
    )
