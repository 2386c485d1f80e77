"""The printed page of whatever the player names, and what to say beside it."""

from assistant.answer.lookup import exact_case, find_case
from rules_index.library import Game, names
from rules_index.library.pages import PrintedPage, page_of_case, page_of_text
from rules_index.model.rulebook import Case
from rules_index.model.source import Source, name_pages


def page_named(
    game: Game, typed: str, quote: str = "", crop: bool = False, page: int | None = None
) -> tuple[PrintedPage, Case]:
    """The page of the case with this number, id or title, or of the chart with this title; and the case."""
    rulebook = game.rulebook()
    charts = (
        (case, paragraph, paragraph.table.title)
        for case in (() if exact_case(rulebook, typed) else rulebook.cases)
        for paragraph in case.printed or ()
        if paragraph.table and paragraph.table.title
    )
    for case, paragraph, title in charts:
        if names.key(title) == names.key(typed):
            source = Source(case.source.document, case.source.kind, page or paragraph.page)
            return page_of_text(game, source, f"{title} {paragraph.text}", quote, crop), case
    case = find_case(rulebook, typed)
    return page_of_case(game, case, quote, crop, page), case


def remarks(printed: PrintedPage, case: Case | None) -> list[str]:
    """What the picture of a case does not show."""
    if case is None:
        return []
    said = {
        "The words were not found on this page.": not printed.highlighted,
        f"The case is also on {name_pages(sorted(printed.continues))}.": printed.continues,
        "This is the print before errata: the case has been amended.": case.printed is not None
        and any(each.in_play for each in case.amendments),
    }
    return [remark for remark, holds in said.items() if holds]
