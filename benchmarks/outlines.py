"""The cases and links that a change to the parser gains or loses, over a folder of documents.

python benchmarks/outlines.py FOLDER --save before.json
python benchmarks/outlines.py FOLDER --against before.json
python benchmarks/outlines.py --scaling
"""

import argparse
import hashlib
import json
import sys
import time
from pathlib import Path

from rules_index.errors import UmpireError
from rules_index.model.text import plain_text
from rules_index.parse.citations import find_citations
from rules_index.parse.document import parse_document
from rules_index.read import DOCUMENT_SUFFIXES, read_document

MOST_NAMED = 12
# Each is repeated to make a document, on one line and on many.
AWKWARD = [
    "1.",
    "1.1 A ",
    "[",
    "(a) ",
    "A ",
    "a-",
    "1\t",
    "A  ",
    ". ",
    "*a ",
    "Index ",
    "Contents ",
    "AB (",
    "7 ",
    "<!--",
]


def survey(path: Path) -> dict:
    started = time.process_time()
    document = parse_document(read_document(path.read_bytes(), path.name), path.name)
    seconds = time.process_time() - started
    numbers = {section.number for section in document.sections}
    cases, links = {}, set()
    for section in document.sections:
        text = plain_text(section.paragraphs)
        digest = hashlib.sha256(text.encode()).hexdigest()[:12]
        cases[section.id] = {"parent": section.parent, "title": section.title, "text": digest}
        links |= {f"{section.id} > {each.number}" for each in find_citations(text) if each.number in numbers}
    return {"cases": cases, "links": sorted(links), "doubts": document.doubts, "seconds": round(seconds, 2)}


def changes(before: dict, after: dict) -> dict[str, list[str]]:
    old, new = before["cases"], after["cases"]
    found = {
        "cases gained": [name for name in new if name not in old],
        "cases lost": [name for name in old if name not in new],
        "links gained": sorted(set(after["links"]) - set(before["links"])),
        "links lost": sorted(set(before["links"]) - set(after["links"])),
    }
    for field in ("parent", "title", "text"):
        found[f"{field} changed"] = [
            name for name in new if name in old and old[name][field] != new[name][field]
        ]
    return {what: names for what, names in found.items() if names}


def report(folder: Path, earlier: dict | None) -> dict:
    surveys = {}
    for path in sorted(path for path in folder.rglob("*") if path.suffix.lower() in DOCUMENT_SUFFIXES):
        name = path.relative_to(folder).as_posix()
        try:
            now = surveys[name] = survey(path)
        except UmpireError as error:
            print(f"{name}: refused: {error}")
            continue
        print(f"{name}: {len(now['cases'])} cases, {len(now['links'])} links, {now['seconds']} s")
        if earlier is not None:
            for what, names in changes(earlier.get(name, {"cases": {}, "links": []}), now).items():
                print(f"  {len(names)} {what}: {', '.join(names[:MOST_NAMED])}")
    for name in sorted(set(earlier or ()) - set(surveys)):
        print(f"{name}: no longer read")
    return surveys


def scaling(repeats: int = 4000) -> None:
    """Four times the text should take about four times as long."""
    for suffix in (".txt", ".md"):
        for piece in (*AWKWARD, *(f"{each}\n\n" for each in AWKWARD)):
            seconds = []
            for count in (repeats, 4 * repeats):
                started = time.process_time()
                parse_document(read_document(f"Rules\n\n{piece * count}".encode(), f"a{suffix}"), "a")
                seconds.append(time.process_time() - started)
            print(
                f"{suffix:5}{piece!r:18}{seconds[1]:6.2f} s  x{seconds[1] / max(seconds[0], 0.005):.1f}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parent.parent / "corpus")
    parser.add_argument("--save", type=Path, help="write this run's outlines to a file")
    parser.add_argument("--against", type=Path, help="list what changed since a saved run")
    parser.add_argument("--scaling", action="store_true", help="time awkward documents at two sizes instead")
    options = parser.parse_args()
    if options.scaling:
        return scaling()
    if not options.folder.is_dir() or (options.against and not options.against.is_file()):
        sys.exit("Give a folder of documents, and with --against a file that --save wrote.")
    earlier = json.loads(options.against.read_text(encoding="utf-8")) if options.against else None
    surveys = report(options.folder, earlier)
    if options.save:
        options.save.write_text(json.dumps(surveys), encoding="utf-8")
    return None


if __name__ == "__main__":
    main()
