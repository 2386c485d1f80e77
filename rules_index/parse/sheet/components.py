"""Runs of entries on cards, charts or counters. Each ends where the next begins, and amends no case."""

import re

from rules_index.parse.amendments.heads import Head
from rules_index.parse.errata_words import COMPONENT
from rules_index.parse.looks import is_title

# What a heading says besides the component: "Errata for the Cards".
_SHEET_WORDS = re.compile(
    r"\b(?:errat(?:a|um)|addenda|corrections?|clarifications?|changes|updates|misprints)\b"
    r"(?: (?:and|&|to|for|on)\b)?(?: the\b)?",
    re.IGNORECASE,
)
_RULEBOOK = re.compile(r"\brule", re.IGNORECASE)
# "014 - LOST SHEEP:", "Card #14 (Lost Sheep):", "Lost Sheep (#14):", "Lost Sheep -".
_LABEL = re.compile(
    r"""(?:(?P<card>(?i:card)[ ])?(?:\#|No\.[ ]?)?(?P<number>[A-Z]{0,3}-?\d{1,3}[A-Za-z]?)(?!\w|\.\d)
            [ ]?[-–—:.),]?[ ]?)?
        (?:[(“"]?(?P<name>[A-Z][^:.()“”"–—]{1,50}?)[)”"]?)?
        (?:[ ]\((?i:card[ ])?\#?(?P<number_after>\d{1,3})\))?
        (?:[ ]?:|[ ][-–—]|[–—]|(?(number)\.|(?!))|(?(number)$|(?!)))(?:[ ]|$)""",
    re.VERBOSE,
)
_PART_OF_AN_ENTRY = re.compile(r"(?:\w+['’]s )?(?:note|example|exception|old|new|was|now|reason|q|a)s?", re.I)
_CARD = re.compile(r"\bcard\b", re.IGNORECASE)


def component_named(heading: str) -> str:
    """The component that a heading opens a run of entries on: "Card" for "CARD ERRATA". Else empty."""
    name = _SHEET_WORDS.sub("", heading).strip(" :=-")
    if not COMPONENT.search(name) or _RULEBOOK.search(name) or len(name.split()) > 5:
        return ""
    return name


def component_entry(text: str, component: str) -> Head | None:
    """The head of a labelled entry in a run. With no run, only a numbered card is known for one."""
    label = _LABEL.match(text)
    if not label:
        return None
    number, name = label["number"] or label["number_after"], (label["name"] or "").strip()
    if name and (not is_title(name) or _PART_OF_AN_ENTRY.fullmatch(name)):
        return None
    if not component:
        if not (number and (label["card"] or (name and _CARD.search(text)))):
            return None
        component = "Card"
    words = text[label.end() :]
    if name and COMPONENT.search(name) and not number:
        return Head(subject=name, words=words)
    if not number and not _is_a_set(component):
        return Head(subject=component, words=text) if name else None  # a row of one chart
    parts = (re.sub(r"(?i)s$", "", component), number, name)
    subject = " ".join(part.title() if part.isupper() else part for part in parts if part)
    return Head(subject=subject, words=words) if number or name else None


def _is_a_set(component: str) -> bool:
    return bool(re.search(r"\b(?:card|counter)s?$", component, re.IGNORECASE))
