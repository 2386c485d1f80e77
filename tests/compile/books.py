"""Small invented documents, built without the parsers."""

from rules_index.compile.book import compile_rulebook
from rules_index.model.amendment import Amendment
from rules_index.model.document import Document, Section
from rules_index.model.number import infer_scheme
from rules_index.model.rulebook import Choices
from rules_index.model.ruling import Ruling
from rules_index.model.source import Source
from rules_index.model.text import Paragraph


def rules(cases, name="rules.txt", kind="rules", date=None, title="Salt Road"):
    """`cases` maps a heading ("5.1 Fords", "5.1" or "Fords") to its text, a paragraph to a line."""
    source = Source(name, kind, date=date)
    numbers = [heading.split()[0] for heading in cases if heading[0].isdigit()]
    scheme = infer_scheme(numbers)
    sections = []
    for heading, text in cases.items():
        number, _, label = heading.partition(" ") if heading[0].isdigit() else (None, "", heading)
        parent = next((each for each in scheme.ancestors(number or "") if each in numbers), None)
        id_ = number or label.lower().replace(" ", "-")
        id_ += "-2" * any(section.id == id_ for section in sections)
        paragraphs = tuple(Paragraph(line) for line in text.splitlines())
        sections.append(Section(id_, number, label, parent, paragraphs, source))
    return Document(name, title, kind, date, sections=tuple(sections))


def errata(*entries, name="errata.txt", kind="errata", date=None, scope=""):
    """Each entry is a case number, an amendment's kind, its words, and then its edits."""
    source = Source(name, kind, date=date)
    amendments = tuple(
        Amendment(f"{name}#{place}", sort, case, (Paragraph(text),), source, scope=scope, edits=tuple(edits))
        for place, (case, sort, text, *edits) in enumerate(entries)
    )
    return Document(name, name, kind, date, amendments=amendments)


def faq(*entries, name="faq.txt", date=None):
    """Each entry is a question, its answer and its cases. One that opens with "And" follows up the last."""
    source = Source(name, "qa", date=date)
    rulings = tuple(
        Ruling(
            f"{name}#{place}",
            question,
            answer,
            tuple(cases),
            source,
            follows=f"{name}#{place - 1}" if question.startswith("And") else None,
        )
        for place, (question, answer, *cases) in enumerate(entries)
    )
    return Document(name, name, "qa", date, rulings=rulings)


def book(*documents, switches=None, order=(), notes=()):
    return compile_rulebook(documents, Choices(switches or {}, tuple(order)), notes)
