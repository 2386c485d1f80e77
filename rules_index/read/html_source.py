"""What is put right in a page's source before it is parsed."""

import re
from collections import Counter

from rules_index.read import limits

_VOID = "area base basefont bgsound br col embed frame hr img input link meta param source spacer track wbr"
_SELF_ENDING = "body caption colgroup dd dt head html li option p rp rt tbody td tfoot th thead tr"
_FORMATTING = "a b big code em font i nobr s small strike strong tt u"
_OTHERS = (
    "abbr address article aside blockquote center cite del details div dl figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header ins label main menu nav object ol pre q script section span style sub summary "
    "sup table ul"
)
VOID, SELF_ENDING, FORMATTING = (frozenset(names.split()) for names in (_VOID, _SELF_ENDING, _FORMATTING))
_ELEMENTS = VOID | SELF_ENDING | FORMATTING | frozenset(_OTHERS.split())
_ALSO_WORDS = re.compile(
    "address|area|article|base|code|details|figure|footer|form|frame|header|input|label|link|main|menu"
    "|object|section|source|summary|track"
)
"""With no attribute and no closing tag, these may be blanks to fill in: "Move <object> to <area>"."""
_MORE_MARKUP = re.compile(r"(?:\s{0,20}\n\s{0,200})?<[a-z!]", re.IGNORECASE)
_LEFT_OPEN = re.compile(r"w?br|hr|p|li|t[rdh]|d[td]|[biu]", re.IGNORECASE)
"""The tags that people write in Markdown and do not close."""
# Elements whose content is not shown. One that is never closed would take the rest of the page with it.
_ENCLOSING = re.compile(
    r"<(script|style|iframe|object|applet|select|noscript|audio|video)\b[^<>]{0,2000}>", re.I
)
# HTML 4 lets a comment end with "-- >".
_SPACED_COMMENT_END = re.compile(r"(<!--[^<>]{0,2000}--)\s{1,20}>")
_OPENING = re.compile(r"<([a-z][^\s<>/]{0,40})", re.IGNORECASE)
_CLOSING = re.compile(r"</([a-z][^\s<>/]{0,40})", re.IGNORECASE)
# "<unit name>", "<b and range >", "<b then no attack.": words after a "<", with no attribute among them.
_BRACKETED_WORDS = re.compile(r"<([a-z][^\s<>/=]{0,40})(\s[^<>=]{0,2000})?(>|(?=<))", re.IGNORECASE)
_FLAGS = frozenset({"hidden", "href", "name", "download", "class", "style", "itemscope", "/"})
_EMPTY_ELEMENT = re.compile(r"<([a-z][\w:-]{0,40})((?:\s[^<>]{0,2000})?)/>", re.IGNORECASE)
_FORMATTING_TAG = re.compile(rf"<({'|'.join(FORMATTING)})(?:\s[^<>]{{0,500}})?>", re.IGNORECASE)
_MOST_UNCLOSED = 10_000
_COPIES_KEPT = 3
"""A parser opens each unclosed formatting tag again in every paragraph, up to so many that are alike."""


def prepared(source: str, name: str) -> str:
    """The source, with each "<" that opens no tag escaped. One that would swamp the parser is refused."""
    limits.check_tags(source.count("<"), name)
    if "http://www.w3.org/1999/xhtml" in source[:2000]:
        source = _EMPTY_ELEMENT.sub(_opened_and_closed, source)
    closed = closed_elements(source)
    source = _BRACKETED_WORDS.sub(
        lambda found: found[0] if _is_tag(found, closed) else f"&lt;{found[0][1:]}", source
    )
    source = _ENCLOSING.sub(
        lambda found: found[0] + f"</{found[1]}>" * (found[1].lower() not in closed), source
    )
    _check_nesting(source, closed, name)
    return _with_comments_ended(source)


def _with_comments_ended(source: str) -> str:
    """A comment that is never ended stops at its first ">", as it did in the browsers of its day."""
    ended, end, rest = _SPACED_COMMENT_END.sub(r"\1>", source).rpartition("-->")
    return ended + end + rest.replace("<!--", "<!")


def closed_elements(source: str) -> Counter[str]:
    return Counter(map(str.lower, _CLOSING.findall(source)))


def is_tag(bracketed: str, closed: Counter[str]) -> bool:
    """Whether "<...>" among words is markup, in a text with closing tags for the elements in `closed`."""
    found = _BRACKETED_WORDS.fullmatch(bracketed)
    if not found or bracketed.endswith("/>"):
        return True
    return _is_tag(found, closed) and (found[1].lower() in closed or bool(_LEFT_OPEN.fullmatch(found[1])))


def _is_tag(found: re.Match[str], closed: Counter[str]) -> bool:
    element, words = found[1].lower(), (found[2] or "").lower().split()
    if not found[3] or not (element in _ELEMENTS or element in closed or words[-1:] == ["/"]):
        return False
    if element not in closed and _ALSO_WORDS.fullmatch(element):
        return bool(_MORE_MARKUP.match(found.string, found.end()))
    # One letter is a quantity as often as a tag.
    return element not in ("a", "b", "i", "q", "s", "u") or _FLAGS.issuperset(words)


def _opened_and_closed(found: re.Match[str]) -> str:
    """In XHTML "<title/>" is a whole element; to an HTML parser it opens one that never ends."""
    return found[0] if found[1].lower() in VOID else f"<{found[1]}{found[2]}></{found[1]}>"


def _check_nesting(source: str, closed: Counter[str], name: str) -> None:
    """The parser's work grows as the square of the number of tags that are left open."""
    opened = Counter(map(str.lower, _OPENING.findall(source)))
    unclosed = opened - closed
    nesting = _ELEMENTS - VOID - SELF_ENDING - FORMATTING
    kinds = Counter(
        tag.lower() for tag, _ in {(each[1], each[0]) for each in _FORMATTING_TAG.finditer(source)}
    )
    reopened = sum(min(unclosed[tag], _COPIES_KEPT * kinds[tag]) for tag in FORMATTING - {"a"})
    if (
        sum(unclosed[tag] for tag in nesting) > _MOST_UNCLOSED
        or reopened * opened.total() > 5 * limits.MAX_TAGS
    ):
        raise limits.too_deep(name)
