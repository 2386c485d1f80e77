"""Errata that do not fit the book in the library, which suggests that they are for another edition."""

from collections.abc import Iterator

from rules_index.compile.check.references import printed_chapters
from rules_index.compile.check.wording import listed
from rules_index.compile.shelf import chapter_of
from rules_index.model.rulebook import Finding, Rulebook

_QUOTED = 60


def misfit_errata(rulebook: Rulebook) -> Iterator[Finding]:
    chapters = printed_chapters(rulebook)
    for case in rulebook.cases:
        name = case.number or case.id
        for entry in case.amendments:
            if entry.missing:
                words = listed([f"“{each[:_QUOTED]}{'…' * (len(each) > _QUOTED)}”" for each in entry.missing])
                message = f"The {entry.kind} to {name} quotes {words}, which the case does not hold."
                yield Finding("errata-words", name, f"{message} It may be for another edition.", entry.source)
            elif case.paragraphs is None and chapter_of(name, rulebook.scheme) in chapters:
                message = f"The {entry.kind} to {name} has no case to amend: the rulebook has no {name}."
                yield Finding(
                    "errata-target", name, f"{message} It may be for another edition.", entry.source
                )
