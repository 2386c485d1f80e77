"""Zip files, Vassal modules and e-mail, opened into the documents that they hold.

They are unpacked in memory. The name of a packed file only ever names a document, and never a path.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from msgspec.structs import replace

from rules_index.errors import UmpireError
from rules_index.library.backup_files import MANIFEST, is_a_backup
from rules_index.library.folders import reason_to_pass_over, summarised
from rules_index.library.uploads import Upload, with_distinct_names
from rules_index.read import limits
from rules_index.read.detect import is_hidden, is_mail, is_picture, is_zip, zip_format_of
from rules_index.read.packed import Packed

_BUILD_FILES = ("buildFile.xml", "buildFile")
"""Where a Vassal module lists its parts."""
_ONLY_PICTURES = "It holds only pictures. If they show rules, add it by itself to read them by OCR."
_UNPACK = "Unpack it, and name a file."
_CHART = (
    "It is the module's picture of the chart “{}”. To read it by OCR, add the module again and choose it."
)


def unpacked(uploads: Sequence[Upload]) -> list[Upload]:
    """The uploads, with each archive replaced by what it holds, and each mail joined by its attachments."""
    found: list[Upload] = []
    for upload in uploads:
        try:
            found += (
                [upload] if upload.archive or upload.passed_over else _Archive(upload.name).opened(upload)
            )
        except UmpireError as error:
            if not upload.in_folder:
                raise
            found.append(Upload(upload.name, b"", True, passed_over=error.message))
    return with_distinct_names(found)


def on_offer(uploads: Sequence[Upload]) -> list[Upload]:
    """The files from archives among which the player may choose. Empty where there is no choice."""
    offered = [upload for upload in uploads if upload.archive and upload.content]
    return offered if offered[1:] or any(upload.passed_over for upload in offered) else []


def as_chosen(uploads: Sequence[Upload], chosen: Collection[str]) -> list[Upload]:
    """The uploads, once the player has chosen by name among those on offer. A picture may be chosen too."""
    offered = {upload.name for upload in on_offer(uploads)}
    return [
        replace(upload, passed_over="") if upload.name in chosen else upload
        for upload in uploads
        if upload.name in chosen or upload.name not in offered or upload.passed_over
    ]


class _Archive:
    """One archive, with all those within it, which share its limits."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._bytes = self._documents = 0

    def opened(self, upload: Upload, depth: int = 1) -> list[Upload]:
        opening = upload.opening()
        if not is_zip(opening):
            return self._with_attachments(upload, depth) if is_mail(opening) else [upload]
        packed = Packed(upload.read(), upload.name)
        if any(PurePosixPath(path).name == MANIFEST for path in packed.members):
            raise is_a_backup(upload.name)
        form = zip_format_of(packed.members, upload.name)
        if form == "pictures" and upload.in_folder and not upload.name.lower().endswith(".cbz"):
            return [replace(upload, passed_over=_ONLY_PICTURES)]
        if form != "archive":
            return [upload]
        self._check_depth(depth)
        packed.what, packed.most_bytes = "archive", limits.MAX_FILE_BYTES
        found = [
            each for path, reason in _listed(packed) for each in self._member(packed, path, reason, depth)
        ]
        if depth == 1 and not any(each.content for each in found):
            reasons = (each.passed_over for each in found if not reason_to_pass_over(each.name))
            raise UmpireError(
                "empty-file", f"{upload.name} holds no document that Umpire reads. {next(reasons, _UNPACK)}"
            )
        return summarised(found, upload.name)

    def _member(self, packed: Packed, path: str, reason: str, depth: int) -> list[Upload]:
        place = PurePosixPath(path)

        def upload(content: bytes, passed_over: str) -> Upload:
            folder = place.parent.name or PurePosixPath(packed.name).stem
            return Upload(place.name or packed.name, content, True, folder, self._name, passed_over)

        # A picture is unpacked too, while there is room, since the player may choose it.
        if path not in packed.members or (reason and not (is_picture(path) and self._has_room(packed, path))):
            return [upload(b"", reason)]
        self._count(packed.members[path].file_size)
        try:
            member = upload(packed.read(path), reason)
        except UmpireError as error:
            return [upload(b"", error.message)]
        return self._within(member, depth)

    def _with_attachments(self, mail: Upload, depth: int) -> list[Upload]:
        from rules_index.read.mail import attachments_of

        found: list[Upload] = []
        for name, content in attachments_of(mail.read(), mail.name):
            self._check_depth(depth)
            self._count(len(content))
            reason = reason_to_pass_over(name) if is_picture(name) else ""
            found += self._within(Upload(name, content, True, mail.name, self._name, reason), depth)
        return (
            [*(replace(each, attached=True) for each in found), replace(mail, archive=self._name)]
            if found
            else [mail]
        )

    def _within(self, member: Upload, depth: int) -> list[Upload]:
        """A file in the archive, or what that holds in turn."""
        try:
            return [member] if member.passed_over else self.opened(member, depth + 1)
        except UmpireError as error:
            if error.code == "too-large":
                raise
            return [replace(member, content=b"", passed_over=error.message)]

    def _check_depth(self, depth: int) -> None:
        if depth > limits.MAX_ARCHIVE_DEPTH:
            raise limits.too_large(self._name, f"archives packed more than {limits.MAX_ARCHIVE_DEPTH} deep")

    def _count(self, size: int) -> None:
        self._bytes += size
        self._documents += 1
        if self._bytes > limits.MAX_FILE_BYTES:
            most = limits.MAX_FILE_BYTES // limits.MEGABYTE
            raise limits.too_large(self._name, f"more than {most} MB of documents packed in it")
        if self._documents > limits.MAX_ARCHIVE_DOCUMENTS:
            most = limits.MAX_ARCHIVE_DOCUMENTS
            raise limits.too_large(self._name, f"more than {most} documents packed in it")

    def _has_room(self, packed: Packed, path: str) -> bool:
        """Pictures may take half of each limit."""
        size = self._bytes + packed.members[path].file_size
        return 2 * size <= limits.MAX_FILE_BYTES and 2 * self._documents < limits.MAX_ARCHIVE_DOCUMENTS


def _listed(packed: Packed) -> Iterator[tuple[str, str]]:
    """Each packed file, with the reason, if any, why it is not read. Documents come first."""
    reasons = {path: reason_to_pass_over(path) for path in sorted(packed.members) if not is_hidden(path)}
    if build := next((name for name in _BUILD_FILES if name in packed.members), None):
        reasons = _of_module(packed, build, reasons)
    yield from sorted(reasons.items(), key=lambda each: bool(each[1]))


def _of_module(packed: Packed, build: str, reasons: dict[str, str]) -> dict[str, str]:
    """A Vassal module's documents, help pages and charts. The rest is its maps, counters and code."""
    kept = {path: "" for path, reason in reasons.items() if not reason}
    with suppress(UmpireError):
        for part in packed.xml(build).iter():
            kind, file = str(part.tag).rpartition(".")[2], part.get("fileName") or part.get("pdfFile") or ""
            if kind in ("HelpFile", "BrowserPDFFile", "HtmlChart") and file in packed.members:
                kept[file] = ""
            elif kind == "Chart" and f"images/{file}" in packed.members:
                kept[f"images/{file}"] = _CHART.format(part.get("chartName", file)[:80])
    if others := sum(is_picture(path) for path in reasons if path not in kept):
        kept[f"pictures in {packed.name}".replace("/", " ")] = (
            f"The module's maps, counters and other pictures ({others:,}) were not read."
        )
    return kept
