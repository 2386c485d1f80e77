"""The repetitions and conditions that a step's text states plainly. Anything subtler is left to its text."""

import re
from collections import Counter

from rules_index.model.rulebook import Rulebook
from rules_index.parse.sentences import sentences
from rules_index.parse.spelled_numbers import NUMBERS, number
from rules_index.sequence.links import asides, bare_title
from rules_index.sequence.timing import WEATHER, turns_in

_COUNT = rf"\d{{1,2}}|{'|'.join(list(NUMBERS)[1:12])}"
_ROUNDS = re.compile(
    rf"\b(?:divided into|consists? of|composed of|made up of|comprises|has|are) (?P<count>{_COUNT})"
    r"(?: \(\d+\))?"
    r" (?:identical |alternating |consecutive )?(?P<name>(?:(?-i:[A-Z])\w+ ){0,2}(?:round|impulse))s\b",
    re.IGNORECASE,
)
_TIMES = re.compile(
    rf"\b(?:this \w+ is (?:performed|played|carried out)|(?:perform|play) this \w+) (?:({_COUNT}) times"
    r"|twice)",
    re.I,
)
_RANGE = re.compile(
    r"\b(?:repeat|undertake|perform|conduct)s? (?:the )?(?:steps|phases|segments|stages)"
    r" \W?(?P<first>\w{1,4}|\|)\W?(?: through | thru | to | and | ?[-–] ?)\W?(?P<last>\w{1,4})\b",
    re.IGNORECASE,
)
_OTHER_PLAYER = re.compile(
    r"\b(?:second|other|opposing|non-phasing) player\b|\bplayer \W{0,3}(?:B|2|two)\b|\broles\b", re.I
)
_NAMED_PLAYER = re.compile(r"^The [A-Z]\w+ [Pp]layer (?:then |now )?repeats\b(?!.*\buntil\b)")
_PLAYER_TURN = re.compile(
    r"\b(?:each|a) player(?:['’]s)?.turn\b[^.:\n]{0,80}(?::$|\b(?:following|below|these|as follows)\b)"
    r"|\beach (?:player|side)(?: in turn|, in turn,)? (?:performs|completes|goes through|carries out|follows)"
    r"[^.:\n]{0,40}\b(?:following|below|these)\b[^.:\n]{0,80}\b(?:before|then|his turn|their turn)\b",
    re.IGNORECASE | re.MULTILINE,
)
_GOES_FIRST = re.compile(r"\b[Tt]he ((?:[A-Z][\w-]+ ){1,2})[Pp]layer(?: \w+){1,4} first\b")
_TWO_PASSES = re.compile(
    r"\b(?:after|when|until|once) (?:(?:2|two) (?:(?:consecutive|successive) passes|passes in a row)"
    r"|both (?:players |sides )?(?:have )?pass(?:ed)? (?:consecutively|in a row|in succession))",
    re.IGNORECASE,
)
_OPEN_ENDED = re.compile(
    r"\b(?:alternat\w+|repeat\w*|take turns|continues?)\b[^.]{0,160}\buntil\b", re.IGNORECASE
)
_COPY = re.compile(
    r"\b(?:repeats?|identical(?:ly)? to|(?:the )?same|as in|as above|exactly as)\b", re.IGNORECASE
)
_ANY_ORDER = re.compile(
    r"\b(?:following|these|below)\b[^.]{0,80}\bin any order\b|\bin any order[^.]{0,30}:", re.IGNORECASE
)
_ONE_OF = re.compile(
    r"\b(?:chooses?|selects?|performs?|takes?|do(?:es)?) (?:exactly |only )?one of the following\b", re.I
)
_BOTH_SIDES = re.compile(r"\b(?:each|both) (?:player|side)s?\b|\bplayers alternate\b", re.IGNORECASE)
_SIDE = re.compile(r"\b[Tt]he ((?:[A-Z][\w-]+ ){1,2})[Pp]layer\b")
_NAME = r"(?:the )?([A-Z][\w-]+(?: (?:the )?[A-Z][\w-]+){0,2})"
_ONE_AND_THE_OTHER = re.compile(
    rf"\bOne player (?:represents|plays|is) {_NAME}, (?:and )?the other {_NAME}\."
)
_NO_SIDE = re.compile(
    r"phasing|active|first|second|initiative|attack|defend|\bown|enemy|oppos|\bother|moving|friendly", re.I
)
_SKIPPED = re.compile(
    r"(?:\((?:except|not|skip\w{0,3}|omit\w{0,3})|^(?:skip|omit|ignore)(?: this \w+)?|^except|^not"
    r"|\bthis \w+ is (?:skipped|omitted|not (?:played|used|performed|conducted))"
    r"|^this is not \w+(?: \w+ [\w ]{1,30} turn \()?"
    r"|^there is no [\w ]{1,40} (?:phase|segment|step))"
    r"(?: (?:on|in|during|for))?(?: the)? ?$",
    re.IGNORECASE,
)
_OTHERWISE = re.compile(r"\b(?:when|where|instead|in which)\b", re.IGNORECASE)
_FROM = re.compile(
    r"(?:^|\()(?:starting|beginning|commencing|from)(?: (?:on|with|in|from))?(?: the)? $", re.IGNORECASE
)
_ONLY = re.compile(
    r"(?:(?:^|\()(?:only )?(?:on|at the (?:start|beginning|end) of)|(?:^|\()only|\bthis \w+ "
    r"(?:\w+ ){1,3}only (?:on|in|during))(?: the)? $",
    re.IGNORECASE,
)
_ONWARD = re.compile(r",? (?:(?:and|or) (?:after|later|on|beyond|thereafter)|onwards?|on\b(?=\)|$))|\+", re.I)
"""What follows the turn in "Game-Turn 6 and after"."""
_BOUND = re.compile(
    r"(?:^|\()(?:only )?(through|thru|until|up to|before|prior to|after)(?: the)? $", re.IGNORECASE
)
_BOUNDS = {"before": "<", "prior to": "<", "after": ">"}
_SOME_CONDITION = re.compile(
    r"\b(?:not|only|if|unless|except|when|whenever|skip\w*|omit\w*|optional"
    r"|every (?:other|second|third|fourth))\b",
    re.I,
)
_CONDITION_ON_STEP = re.compile(
    r"^(?:skip|omit) this \w+|^this (?:phase|segment|step|stage) (?:\w+ ){1,3}(?:only|skipped|omitted|not)\b"
    r"|^(?:in|on|during) [^,.]{1,40} only,|^only (?:in|on|during|if|when) [^,.]{1,60},",
    re.IGNORECASE,
)
"""Sentences that make a whole step depend on something."""
_NEXT_CLAUSE = re.compile(r"; (?:and |but )?|,? (?:and|but) (?=not |only |except )|, (?=not |only |except )")
_PARITY = re.compile(
    r"(?:^|\(|\bonly )(?:on |in |during )?(odd|even)(?:[- ]numbered)? (?:game[- ])?turns\b", re.IGNORECASE
)
_WEATHER = re.compile(
    rf"(?:\((?:only )?(?P<not>(?:not|except|skip) (?:in|during|on) )?(?:in |during )?"
    rf"|^this \w+ (?:\w+ ){{1,3}}only (?:in|during|on) "
    rf"|(?P<skip>^(?:skip|omit) this \w+|^this \w+ is (?:skipped|omitted)) (?:in|during|on) )"
    rf"(?P<kind>good|clear|fair|{WEATHER})(?: weather)?(?: turns)?(?: only)?(?:\)|\.?$)",
    re.I,
)


def sides_of(book: Rulebook) -> tuple[str, ...]:
    """The two names that the book gives its players, if it has just two."""
    for case in book.cases:
        if found := _ONE_AND_THE_OTHER.search(case.text or ""):
            return found[1], found[2]
    named = Counter(name.strip() for case in book.cases for name in _SIDE.findall(case.text or ""))
    common = [(name, count) for name, count in named.most_common(12) if not _NO_SIDE.search(name)]
    # "CP" beside "Central Powers" is one side, unless the long name is hardly used.
    spelt = {"".join(word[0] for word in name.split()): count for name, count in common}
    common = [(name, count) for name, count in common if 10 * spelt.get(name, 0) < count] + [("", 0)] * 3
    return (common[0][0], common[1][0]) if common[1][1] > max(1, 2 * common[2][1]) else ()


def first_side(text: str, sides: tuple[str, ...]) -> str:
    """The side that goes first, where the text has both sides act and names it."""
    text = " ".join(sentences(text)[:3])
    for side in sides if _BOTH_SIDES.search(text) else ():
        if re.search(
            rf"\b{re.escape(side)} [Pp]layer\b[^.]{{0,40}}\bfirst\b|[Ss]tarting with the {re.escape(side)}\b",
            text,
        ):
            return side
    return ""


def rounds(text: str) -> tuple[int, str] | None:
    """How many like rounds the step is made of, and what one is called."""
    found = _ROUNDS.search(text)
    return (number(found["count"]), found["name"].title()) if found and number(found["count"]) > 1 else None


def times(text: str) -> int:
    found = _TIMES.search(text)
    return max(number(found[1] or "2"), 1) if found else 1


def repeated_range(text: str) -> tuple[str, str, str] | None:
    """The markers of the first and last steps to be gone through again, and the sentence that says so."""
    for sentence in sentences(text):
        if found := _RANGE.search(sentence):
            return found["first"].replace("|", "1"), found["last"], sentence
    return None


def by_other_player(sentence: str) -> bool:
    return bool(_OTHER_PLAYER.search(sentence) or _NAMED_PLAYER.search(sentence))


def open_ended(text: str) -> str:
    """The sentence that has play go round until something happens."""
    return next((sentence for sentence in sentences(text) if _OPEN_ENDED.search(sentence)), "")


def alternates(text: str) -> bool:
    return bool(re.search(r"alternat(?!iv)|take turns", text, re.IGNORECASE))


def lists_player_turn(text: str) -> bool:
    """Whether a list is introduced as one player's turn, which each side goes through."""
    return bool(_PLAYER_TURN.search(text))


def order_of_play(text: str, sides: tuple[str, ...]) -> tuple[str, ...]:
    """The two players of a turn, by name where the text says who goes first."""
    found = _GOES_FIRST.search(text)
    if not found or _NO_SIDE.search(first := found[1].strip()):
        return ("First player", "Second player")
    return (first, next((side for side in sides if first in sides and side != first), "Second player"))


def ends_on_two_passes(text: str) -> bool:
    return bool(_TWO_PASSES.search(text))


def copies(text: str) -> bool:
    return bool(_COPY.search(text[:200]))


def in_any_order(text: str) -> bool:
    return bool(_ANY_ORDER.search(text))


def one_of(text: str) -> bool:
    return bool(_ONE_OF.search(text))


def condition(title: str, text: str) -> str | None:
    """When the step is played: all that its title's clauses say, and what its text says."""
    name = bare_title(title)
    found = [_condition(f"{name} ({clause})", "") for clause in _clauses(title)]
    found += [_condition(name, text)] if found else [_condition(title, text)]
    return " and ".join(dict.fromkeys(filter(None, found))) or None


def _clauses(title: str) -> list[str]:
    """What a title says in brackets, a condition at a time: "(from Turn 7 on; not in Mud)" has two."""
    return [clause for aside in asides(title) for clause in _NEXT_CLAUSE.split(aside)]


def _condition(title: str, text: str) -> str | None:
    """Skipping a step wrongly is costly, so the words must be about the whole step."""
    every = sentences(text)
    about_step = [
        each
        for each in every[1:]
        if re.match(
            r"(?:skip|omit) this|this (?:phase|segment|step|stage|is not)|there (?:is|are) no", each, re.I
        )
    ]
    for sentence in (title, *every[:1], *about_step):
        for ranges, start, end in turns_in(sentence):
            turns = ", ".join(f"{first} to {last}" if first < last else str(first) for first, last in ranges)
            before = sentence[:start]
            none = re.fullmatch(
                rf"there (?:is|are) no {re.escape(bare_title(title))} (?:on|in) ", before, re.I
            )
            if (none or _SKIPPED.search(before)) and not _OTHERWISE.search(sentence, start):
                return f"turn is not {turns}"
            # "On Turn 1, the attacker moves first" says how the step goes then, and not only then.
            whole = sentence is title or len(every) == 1
            opens = (whole and not before) or before.endswith("(") or (whole and _ONLY.search(before))
            onward = opens and _ONWARD.match(sentence, end)
            if (_FROM.search(before) and whole) or onward:
                return (
                    f"turn >= {ranges[0][0]}" if len(ranges) == 1 and (onward or "to" not in turns) else None
                )
            if whole and (bound := _BOUND.search(before)):
                return f"turn {_BOUNDS.get(bound[1].lower(), '<=')} {ranges[-1][1]}"
            if sentence is title and before.endswith("(") and sentence[end : end + 1] == ")":
                return f"turn is {turns}"
            if (_ONLY.search(before) and (whole or "only" in before.lower())) or re.match(
                r"[^()]{1,40} only\)", sentence[start:]
            ):
                return f"turn is {turns}"
        if (found := _PARITY.search(sentence)) and (sentence is title or "only" in sentence.lower()):
            return f"turn is {found[1].lower()}"
        if (found := _WEATHER.search(sentence)) and (sentence is title or found[0][0] != "("):
            kind = "good" if found["kind"].lower() in ("clear", "fair") else found["kind"].lower()
            return f"weather is {'not ' if found['not'] or found['skip'] else ''}{kind}"
    return None


def unread_condition(title: str, text: str) -> str:
    """The words that make a step depend on something, where `condition` could not say on what."""
    for clause in _clauses(title):
        conditional = _SOME_CONDITION.search(clause) or any(turns_in(clause))
        if conditional and not _condition(f"Step ({clause})", ""):
            return f"({clause})"
    every = sentences(text)
    said = (*every[:1], *(each for each in every[1:] if each.lower().startswith(("this", "skip", "omit"))))
    return next((each for each in said if _CONDITION_ON_STEP.search(each) and not _condition("", each)), "")
