"""Rich Text Format.

The libraries that strip RTF down to text keep deleted and struck words, and turn "2¹" into "21", so the
control words are followed here.
"""

from copy import copy

from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from rules_index.model.blocks import Block, Place, Reading
from rules_index.model.unread import MARK
from rules_index.read import limits
from rules_index.read.decode import clean_text
from rules_index.read.docx.formulas import formula
from rules_index.read.docx.package import M
from rules_index.read.draft import comments_left_out, embedded, picture
from rules_index.read.fields import field_text
from rules_index.read.markup import Run, left_out, with_relative_sizes
from rules_index.read.packed import Node
from rules_index.read.rtf.header import Header
from rules_index.read.rtf.lists import Lists
from rules_index.read.rtf.story import Format, Story
from rules_index.read.rtf.tokens import tokens_of
from rules_index.read.symbols import Level, at_level, in_font

_SIGNS = {
    **dict.fromkeys(("tab", "~", "emspace", "enspace", "qmspace"), " "),
    **dict.fromkeys(("line", "page"), "\n"),
    "nestcell": " | ",
    "_": "-",
    "-": "\xad",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
_SWITCHES = {
    "b": "bold",
    "i": "italic",
    "strike": "struck",
    "striked": "struck",
    "v": "hidden",
    "deleted": "deleted",
}
_LEVELS: dict[str, Level | None] = {"super": "raised", "up": "raised", "sub": "lowered", "nosupersub": None}
_TABLE_WORDS = frozenset({"trowd", "trleft", "trhdr", "clmrg", "clvmrg", "cellx"})
_ENCODING_WORDS = frozenset({"deff", "fcharset", "ansicpg", "mac", "pc", "pca"})
# Groups whose text is not the document's. Any other that opens with "\*" is passed over too.
_NOT_TEXT = (
    "colortbl info levelnumbers listname listpicture revtbl filetbl "
    "header headerl headerr headerf footer footerl footerr footerf "
    "nonshppict shprslt nonesttables mmathPict ftnsep ftnsepc aftnsep aftnsepc xe tc pn sn"
)
_DESTINATIONS = {
    **dict.fromkeys(_NOT_TEXT.split(), "skip"),
    **dict.fromkeys(("shpinst", "shppict", "do", "upr", "sv"), "silent"),
    **dict.fromkeys(("listtext", "pntext"), "label"),
    **{name: name for name in ("fonttbl", "stylesheet", "fldinst")},
    **dict.fromkeys(("listtable", "listoverridetable"), "lists"),
    "ud": "text",
    "nesttableprops": "nested row",
}
"""A "silent" group has no text of its own, but may hold a picture, a text box or a copy in Unicode."""
_ASIDES = frozenset({"footnote", "shptxt", "dptxbxtext"})
_DEEPEST_FORMULA = 100


class _Look(Struct):
    """The properties of text."""

    font: int | None = None
    size: int = 24
    bold: bool = False
    italic: bool = False
    struck: bool = False
    hidden: bool = False
    deleted: bool = False
    level: Level | None = None


class _Group(Struct):
    """What holds until the closing brace."""

    story: Story
    look: _Look
    form: Format
    destination: str = "text"
    stand_ins: int = 1
    """How many characters follow a Unicode one, for programs that do not know it."""
    formula: "Node | None" = None


def read_rtf(content: bytes, name: str) -> Reading:
    limits.check_tags(content.count(b"{") + content.count(b"\\par") + content.count(b"\\cell"), name)
    reader = _Reader(name)
    for word, number, text in tokens_of(content):
        reader.take(word, number, text)
    return reader.finished()


class _Reader:
    def __init__(self, name: str) -> None:
        self._name = name
        self._header = Header()
        self._lists = Lists()
        self._recounting = False
        """Whether a numbered paragraph was deleted, so that the numbers stored after it are out of date."""
        self._groups = [_Group(Story("body"), _Look(), Format())]
        self._bytes = bytearray()
        """Text that is yet to be decoded: a character may have two bytes."""
        self._half = ""
        """The first half of a surrogate pair."""
        self._to_skip = self._notes = self._comments = self._unlabelled = 0
        self._starred = self._opening = False
        self._instruction: list[str] = []
        self._unread: list[Block] = []

    def take(self, word: str, number: int | None, text: bytes) -> None:
        if not word:
            self._bytes += text[self._to_skip :] if self._groups[-1].destination != "skip" else b""
            self._to_skip, self._opening = max(0, self._to_skip - len(text)), False
            return
        self._flush()
        if word == "{":
            self._open()
        elif word == "}":
            self._close()
        elif self._to_skip:
            self._to_skip -= 1
        elif word == "*":
            self._starred = True
        elif self._groups[-1].destination != "skip":
            if not self._begins_destination(word, self._groups[-1]):
                self._control(word, number, self._groups[-1])
            self._starred = self._opening = False

    def finished(self) -> Reading:
        self._flush()
        doubts = ["The file is cut short, and its end is missing."] * (len(self._groups) > 1)
        while self._groups[1:]:
            self._close()
        story = self._groups[0].story
        blocks, unread = story.finished(), self._unread + story.unread
        doubts += ["It does not store the numbers of its lists. Save it as docx, and add that."] * bool(
            self._unlabelled
        )
        doubts += (*left_out([block.text for block in unread]), *comments_left_out(self._comments))
        return Reading(with_relative_sizes(blocks + unread), "rtf", tuple(doubts))

    def _open(self) -> None:
        if len(self._groups) > limits.MAX_NESTING:
            raise limits.too_deep(self._name)
        outer = self._groups[-1]
        self._groups.append(replace(outer, look=copy(outer.look), form=copy(outer.form)))
        self._to_skip, self._starred, self._opening = 0, False, True

    def _close(self) -> None:
        self._to_skip, self._starred, self._opening = 0, False, False
        if not self._groups[1:]:
            return
        inner, outer = self._groups.pop(), self._groups[-1]
        if inner.story is not outer.story:
            outer.story.asides += inner.story.finished()
            self._unread += inner.story.unread
        elif inner.destination == "fldinst" != outer.destination:
            self._write(field_text("".join(self._instruction)), outer)
            self._instruction = []
        elif inner.formula is not None and outer.formula is None:
            self._write(formula(inner.formula), outer)
        elif not self._groups[1:]:
            self._end_paragraph(inner)
            outer.destination = "skip"

    def _begins_destination(self, word: str, group: _Group) -> bool:
        """Follow a word that says what its group is for."""
        if word in ("pict", "object", "NeXTGraphic"):
            if not (group.look.deleted or group.look.hidden) and group.destination != "label":
                found = embedded("") if word == "object" else picture("")
                group.story.draft.add_picture(found, Run("", size=group.look.size))
            group.destination = "skip"
        elif word in _DESTINATIONS and self._opening:
            group.destination = _DESTINATIONS[word]
            if group.destination == "label":
                group.story.label = ""
        elif word in _ASIDES:
            story = self._footnote(group) if word == "footnote" else Story("sidebar")
            group.story, group.form, group.look.level = story, Format(), None
            group.destination = "skip" if group.look.deleted else "text"
        elif word == "moMath" and group.formula is None:
            group.formula = etree.Element(M + "oMath")
        elif self._opening and group.formula is not None and word[0] == "m" and word[1:]:
            if sum(1 for _ in group.formula.iterancestors()) > _DEEPEST_FORMULA:
                raise limits.too_deep(self._name)
            group.formula = etree.SubElement(group.formula, M + word[1:])
        elif self._starred and word != "moMathPara":
            self._comments += word == "annotation"
            group.destination = "skip"
        else:
            return False
        return True

    def _footnote(self, group: _Group) -> Story:
        self._notes += not group.look.deleted
        self._write(sign := at_level(str(self._notes), "raised"), group)
        return Story(group.story.place, sign)

    def _control(self, word: str, number: int | None, group: _Group) -> None:
        look, count = group.look, number or 0
        if group.destination in ("lists", "pattern") and word not in ("u", "uc"):
            self._lists.take(word, count)
            group.destination = "pattern" if word == "leveltext" else group.destination
        elif word in _SWITCHES:
            setattr(look, _SWITCHES[word], number != 0)
        elif word in _SIGNS:
            self._write(_SIGNS[word], group)
        elif word in _LEVELS:
            look.level = _LEVELS[word] if number != 0 else None
        elif word in _TABLE_WORDS and group.destination != "nested row":
            group.story.shape(word, count)
        elif word in _ENCODING_WORDS:
            self._header.take(word, count, look.font or 0)
        elif word == "u":
            self._write_unicode(count % 0x10000, group)
        elif word == "uc":
            group.stand_ins = max(0, count)
        elif word == "f":
            look.font = count
        elif word == "fs":
            look.size = max(1, count)
        elif word == "plain":
            group.look = _Look()
        else:
            self._paragraph_control(word, count, group)

    def _paragraph_control(self, word: str, count: int, group: _Group) -> None:
        match word:
            case "pard":
                group.form = Format()
            case "intbl":
                group.form.in_table = True
            case "s":
                group.form.style = count
            case "outlinelevel":
                group.form.rank = count + 1 if 0 <= count < 9 else 0
            case "ilvl":
                group.form.depth = max(0, min(count, 8))
            case "ls":
                group.form.listing = count
            case "par" | "sect" if group.destination == "text":
                self._end_paragraph(group)
            case "cell" if group.destination == "text":
                if group.form.listing:
                    self._number(group.story, group.form)
                group.story.end_cell()
            case "nestrow":
                group.story.end_paragraph(Format(in_table=True))
            case "row" if group.destination == "text":
                group.story.end_row()

    def _end_paragraph(self, group: _Group) -> None:
        """A paragraph whose end is deleted or hidden runs into the next."""
        story, form = group.story, group.form
        emptied = story.has_deletions and not story.draft.runs
        if emptied or group.look.deleted or group.look.hidden:
            self._recounting |= bool(form.listing)
            story.has_deletions, story.label = False, story.label if story.draft.runs else None
            return
        if form.listing and (story.draft.runs or story.label is not None):
            self._number(story, form)
        style = self._header.style(form.style)
        place: Place | None = (
            "caption" if style == "caption" else "furniture" if style[:4] == "toc " else None
        )
        story.end_paragraph(replace(form, rank=self._header.rank(form.style) or form.rank), place)

    def _number(self, story: Story, form: Format) -> None:
        counted = self._lists.next_label(form.listing, form.depth)
        if counted is not None and (story.label is None or self._recounting):
            story.label = counted
        self._unlabelled += story.label is None and bool(story.draft.runs)

    def _flush(self) -> None:
        if self._bytes:
            group = self._groups[-1]
            self._write_in_font(self._header.decoded(bytes(self._bytes), self._font(group)), group)
            self._bytes.clear()

    def _font(self, group: _Group) -> int:
        return self._header.default_font if group.look.font is None else group.look.font

    def _write_unicode(self, code: int, group: _Group) -> None:
        pair, self._half = self._half + chr(code), ""
        if 0xD800 <= code < 0xDC00:
            self._half = chr(code)
        else:
            self._write_in_font(pair.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), group)
        self._to_skip = group.stand_ins

    def _write_in_font(self, text: str, group: _Group) -> None:
        if group.destination in ("text", "label"):
            text = in_font(text, self._header.font(self._font(group)))
        self._write(text, group)

    def _write(self, text: str, group: _Group) -> None:
        look, story = group.look, group.story
        match group.destination:
            case "text" if group.formula is not None:
                group.formula.set(M + "val", "".join(filter(str.isprintable, text)))
                etree.SubElement(group.formula, M + "t").text = group.formula.get(M + "val")
            case "text" if look.deleted:
                story.has_deletions = True
            case "pattern":
                self._lists.add_to_pattern(text)
            case "text":
                run = Run(at_level(text, look.level), look.bold, look.italic, look.size)
                story.draft.add(run, unread=look.struck or look.hidden)
            case "label":
                story.label = ((story.label or "") + clean_text(MARK.sub("", text)))[:100]
            case "fldinst":
                self._instruction.append(text)
            case "fonttbl":
                self._header.name("fonttbl", look.font or 0, text)
            case "stylesheet":
                self._header.name("stylesheet", group.form.style, text)
