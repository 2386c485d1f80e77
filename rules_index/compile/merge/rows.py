"""An amendment that gives die results anew, and the rows of the case that they take the place of."""

import re
from itertools import pairwise

from msgspec import Struct

from rules_index.compile.merge.draft import Span
from rules_index.model.amendment import Amendment
from rules_index.parse.explanations import without_explanation
from rules_index.parse.sentences import split_sentences

_KEY = r"(?P<key>(?P<low>\d{1,2})(?:[-–](?P<high>\d{1,2}))?\+?)(?P<mark> ?[:=|] | [-–] | )"
_ROW = re.compile(rf"^{_KEY}(?P<result>.+)", re.MULTILINE)
"""A line such as "1-4: No effect" or "5 | Rout"."""
_GIVEN = re.compile(rf"(?:^|(?<=[.,;:] )|(?<=[\"“])|(?<=read )|(?<=and )){_KEY}(?=[^\W\d])", re.MULTILINE)
"""The keys in "should read: 1-3 miss, 4-6 hit"."""


class NewRows(Struct, frozen=True):
    changed: tuple[Span, ...]
    """The case's rows for those results, without any that the amendment only repeats."""
    span: Span
    """From the first row for those results to the last."""
    wording: str | None
    """The new rows, set out as the old are. None where they cannot simply take their place."""


def new_rows(entry: Amendment, text: str) -> NewRows | None:
    """None unless the entry gives a run of die results, and the case's `text` has rows for them."""
    said = without_explanation(entry.text)
    keys = list(_GIVEN.finditer(said))
    if entry.kind == "addition" or any(edit.old for edit in entry.edits) or not _are_a_run(keys):
        return None
    low, high = _faces(keys[0])[0], _faces(keys[-1])[1]
    rows = [row for row in _ROW.finditer(text) if _faces(row)[0] <= high and low <= _faces(row)[1]]
    if not any(row["high"] or row["mark"].strip() for row in rows):
        return None
    end = keys[-1].end() + split_sentences(said[keys[-1].end() :])[0][1]
    ends = [*(key.start() for key in keys[1:]), end]
    results = [_bare(said[key.end() : stop]) for key, stop in zip(keys, ends, strict=True)]
    given = list(zip(keys, results, strict=True))
    repeated = {(_faces(key), result.casefold()) for key, result in given}
    changed = (row.span() for row in rows if (_faces(row), _bare(row["result"]).casefold()) not in repeated)
    lines = [f"{key['key']}{rows[0]['mark']}{result[:1].upper()}{result[1:]}" for key, result in given]
    fits = (
        (_faces(rows[0])[0], _faces(rows[-1])[1]) == (low, high)
        and all(above.end() + 1 == below.start() for above, below in pairwise(rows))
        and all(row["result"].count("|") == result.count("|") for row in rows for result in results)
        and not said[end:].strip()
    )
    return NewRows(tuple(changed), (rows[0].start(), rows[-1].end()), "\n".join(lines) if fits else None)


def _faces(key: re.Match[str]) -> tuple[int, int]:
    return int(key["low"]), int(key["high"] or key["low"])


def _are_a_run(keys: list[re.Match[str]]) -> bool:
    return len(keys) > 1 and all(_faces(one)[1] + 1 == _faces(other)[0] for one, other in pairwise(keys))


def _bare(result: str) -> str:
    return result.strip().removesuffix(" and").rstrip(',;."”')
