"""The baseline: what a programmer would write instead of Umpire.

python plain_script.py index FOLDER BOOK       cut the book into 1,000-character chunks and embed them
python plain_script.py ask FOLDER QUESTION     print the nearest chunk
python plain_script.py warm FOLDER QUESTION... print the seconds each takes, reranking ten chunks
"""

import json
import sys
import time
from pathlib import Path

import chromadb
from sentence_transformers import CrossEncoder, SentenceTransformer

CHUNK = 1000


def text_of(book: Path) -> str:
    if book.suffix == ".pdf":
        import pypdfium2

        return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(book))
    if book.suffix == ".html":
        import lxml.html

        return " ".join(" ".join(lxml.html.parse(book).xpath("//body//text()")).split())
    return book.read_text(encoding="utf-8", errors="replace")


def main(job: str, folder: str, *rest: str) -> None:
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    client = chromadb.PersistentClient(folder, chromadb.Settings(anonymized_telemetry=False))
    chunks = client.get_or_create_collection("rules", embedding_function=None)
    if job == "index":
        text = text_of(Path(rest[0]))
        pieces = [text[start : start + CHUNK] for start in range(0, len(text), CHUNK)]
        chunks.add([str(n) for n in range(len(pieces))], model.encode(pieces), documents=pieces)
    elif job == "ask":
        print(chunks.query(model.encode(list(rest)), n_results=3)["documents"][0][0])
    else:
        reranker = CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2")
        seconds = []
        for question in rest:
            start = time.perf_counter()
            reranker.rank(question, chunks.query(model.encode([question]), n_results=10)["documents"][0])
            seconds.append(time.perf_counter() - start)
        print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
