"""Rules that hold for one scenario, or one form of the game, only."""

import re

from rules_index.model.document import Document, Section

_FORM = (
    r"(?:(?:Advanced|Campaign|Command|Tournament|Solitaire|Introductory|Short|Long|Full|Extended) Game"
    r"|(?:[A-Z0-9][\w'’-]* ){1,3}Scenario|Scenario (?:\d[\d.]{0,5}|[A-Z]|[IVX]{2,4}))"
)
_IN_TITLE = re.compile(
    rf"[(\[](?P<only>[^()\[\]]{{0,40}}?(?i:game|scenario|edition|version|campaign)s?"
    r"(?: \w{1,6})?) (?i:only)[)\]]"
    rf"|^(?i:the )?(?P<rules>{_FORM}) (?:(?:Exclusive|Special) )?Rules$"
)
_IN_TEXT = re.compile(
    r"[(\[]?(?:This|These|The following) (?:rules?|section|cases?) "
    r"(?:only )?(?:appl(?:y|ies)|(?:is|are) (?:only )?used) "
    r"(?:only )?(?:in|to|for|with|when playing) (?:the )?(?P<form>[\w'’ -]{0,40}?"
    r"(?i:game|scenario|edition|version|campaign)s?(?: [A-Z0-9][\w.]{0,7}(?<!\.))?)(?: only)?[.:,)]"
)
_EVERY_GAME = re.compile(r"(?:basic|standard|general|special|additional|other|optional|exclusive)\b", re.I)


def scopes(document: Document) -> dict[str, str]:
    """Each section's scope, by its id: its own, else its parent's, else its document's."""
    found: dict[str, str] = {}
    for section in document.sections:
        found[section.id] = _stated(section) or found.get(section.parent or "", document.scope)
    return found


def _stated(section: Section) -> str:
    title = section.title.title() if section.title.isupper() else section.title
    if named := _IN_TITLE.search(title[:200]):
        return named["only"] or ("" if _EVERY_GAME.match(named["rules"]) else named["rules"])
    said = _IN_TEXT.match(section.paragraphs[0].text) if section.paragraphs else None
    return said["form"] if said and "only" in said[0] else ""
