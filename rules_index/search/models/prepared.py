"""A model that is ready to serve: a folder of files, and a manifest that vouches for them."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from rules_index.search.models.choice import Choice, local_revision

MANIFEST = "manifest.json"
GRAPH = "model.onnx"
ORIGINAL = "original"


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    source: str
    revision: str
    max_tokens: int
    question_prompt: str = ""
    passage_prompt: str = ""
    """Some embedders were trained with a few words before each text."""
    agreement: float | None = None
    """How closely the export follows the original, 1 being exactly."""
    fallback: str | None = None
    """Why the original serves through torch, where it does."""
    checksums: dict[str, int] = {}

    @property
    def name(self) -> str:
        """Differs whenever the model's output may, so it can stamp whatever is built from that."""
        build = zlib.crc32(msgspec.json.encode(self.checksums, order="sorted"))
        return f"{self.source}@{self.revision[:12]}+{build:08x}"


def seal(folder: Path, manifest: Manifest) -> None:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in files}
    content = msgspec.json.encode(msgspec.structs.replace(manifest, checksums=checksums))
    (folder / MANIFEST).write_bytes(msgspec.json.format(content))


def find(choice: Choice) -> Manifest | None:
    """The chosen model's manifest, if its files are all there, undamaged and up to date."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        folder = choice.folder
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
        source = Path(choice.source)
        if choice.is_local and source.is_dir() and local_revision(source) != manifest.revision:
            return None
        sums = manifest.checksums
        if sums and all(_checksum(folder / name) == expected for name, expected in sums.items()):
            return manifest
    return None


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
