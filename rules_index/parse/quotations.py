"""What a Q&A quotes or reports of a case: often all that the library has of its printed text."""

import re
from collections.abc import Iterable, Iterator

from rules_index.model.ruling import Quotation, Ruling
from rules_index.parse.amendments.quotes import QUOTE, Masked, mask_quotes
from rules_index.parse.citations import find_citations

_SAYS = re.compile(
    r"""[\])]?,?[ ](?:(?:which|clearly|also|only|specifically|explicitly)[ ]){0,2}
        (?:says|states|reads|specifies|provides)(?:[ ]that)?[:,]?[ ]""",
    re.VERBOSE,
)
_QUOTED = re.compile(rf"[\])]?[:,]? ({QUOTE})")
_QUOTED_BEFORE = re.compile(rf"({QUOTE}) (?:\(|\[|in |from )(?:(?:rule|case|section) )?$", re.IGNORECASE)
_END = re.compile(rf"[.!?](?= [A-Z]|$)|\n|(?<={QUOTE})(?= [A-Z])|$")
_UNSURE = re.compile(
    r"\b(?:if|think|thought|believe|assume|guess|whether|nothing|nowhere|where)\b[^.?!]*$", re.I
)
_FEWEST_WORDS = 4
_LONGEST = 600


def find_quotations(rulings: Iterable[Ruling]) -> tuple[Quotation, ...]:
    found: dict[tuple[str, str], Quotation] = {}
    for ruling in rulings:
        for line in f"{ruling.question}\n{ruling.answer}".split("\n"):
            for case, words in _quoted(mask_quotes(line)):
                if len(words.split()) >= _FEWEST_WORDS:
                    found.setdefault((case, words), Quotation(case, words, ruling.source))
    return tuple(found.values())


def _quoted(masked: Masked) -> Iterator[tuple[str, str]]:
    text = masked.text
    for cited in find_citations(text):
        before = text[max(0, cited.start - 60) : cited.start]
        if says := _SAYS.match(text, cited.end):
            window = text[says.end() : says.end() + _LONGEST]
            end = _END.search(window)
            clause = window[: end.end()].strip() if end else ""
            if re.fullmatch(rf"{QUOTE}(?:[.,]?| and|, but.*|,? which .*)", clause):
                yield cited.number, masked.words(clause[0]).strip()
            elif not (clause.endswith("?") or _UNSURE.search(before) or clause.startswith("nothing")):
                # Reported words keep their "says that", so that they are not taken for the case's own.
                yield cited.number, masked.restore(text[cited.start : says.end()] + clause)
        elif quoted := _QUOTED.match(text, cited.end) or _QUOTED_BEFORE.search(before):
            yield cited.number, masked.words(quoted[1]).strip()
