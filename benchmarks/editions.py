"""The diff of two editions, against the publisher's own list of changes.

python benchmarks/editions.py OLD NEW CHANGES
"""

import argparse
from pathlib import Path

from rules_index.compile.diff import diff_editions
from rules_index.model.document import Document
from rules_index.parse.document import parse_document
from rules_index.read import read_document


def parsed(path: Path) -> Document:
    return parse_document(read_document(path.read_bytes(), path.name), path.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs=3, type=Path, metavar="FILE")
    old, new, changes = map(parsed, parser.parse_args().files)
    differences = diff_editions(old, new)
    # A change list has misprints of its own: numbers that neither edition prints.
    printed = {section.number for edition in (old, new) for section in edition.sections}
    listed = {entry.case for entry in changes.amendments if entry.case and entry.case in printed}
    missed = listed - {number for each in differences for number in (each.case, each.was)}
    unlisted = [each.case or each.title for each in differences if listed.isdisjoint((each.case, each.was))]
    print(f"Named {len(listed) - len(missed)} of {len(listed)} listed cases. Missed: {sorted(missed)}")
    print(f"{len(unlisted)} of {len(differences)} entries are not on the list, and need reading: {unlisted}")


if __name__ == "__main__":
    main()
