"""Errata that do not fit the book in the library, which suggests that they are for another edition."""

import textwrap
from collections.abc import Iterator

from rules_index.compile.catalogue import chapter_of, printed_chapters
from rules_index.compile.check.wording import listed
from rules_index.model.rulebook import Finding, Rulebook

_QUOTED = 60
_ONE_BY_ONE = 8
"""With more misfits of one kind than this, the whole sheet is in doubt, and one finding names them all."""
_ADVICE = "It may be for another edition."
_MANY = {
    "errata-words": "entries quote words that their cases do not hold",
    "errata-target": "entries amend cases that the rulebook does not have",
}


def misfit_errata(rulebook: Rulebook) -> Iterator[Finding]:
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in _misfits(rulebook):
        groups.setdefault((finding.source.document, finding.kind), []).append(finding)
    for (_, kind), found in groups.items():
        if len(found) <= _ONE_BY_ONE:
            yield from found
        else:
            cases = ", ".join(dict.fromkeys(finding.case or "" for finding in found))
            yield Finding(kind, None, f"{len(found)} {_MANY[kind]}: {cases}. {_ADVICE}", found[0].source)


def _misfits(rulebook: Rulebook) -> Iterator[Finding]:
    chapters = printed_chapters(rulebook.cases, rulebook.scheme)
    for case in rulebook.cases:
        name = case.number or case.id
        for entry in case.amendments:
            if entry.missing:
                words = listed(
                    [f"“{textwrap.shorten(each, _QUOTED, placeholder='…')}”" for each in entry.missing]
                )
                message = f"The {entry.kind} to {name} quotes {words}, which the case does not hold."
                yield Finding("errata-words", name, f"{message} {_ADVICE}", entry.source)
            elif case.paragraphs is None and chapter_of(name, rulebook.scheme) in chapters:
                message = f"The {entry.kind} to {name} has no case to amend: the rulebook has no {name}."
                yield Finding("errata-target", name, f"{message} {_ADVICE}", entry.source)
