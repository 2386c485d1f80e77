"""MathML on one line: a fraction of 1 over 2 is "½", never "12"."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rules_index.model.unread import mark
from rules_index.read.symbols import fraction, grouped, indexed, power

_TOKENS = frozenset({"mi", "mn", "mo", "ms", "mtext"})
_ROWS = frozenset({"math", "mrow", "mstyle", "mpadded", "menclose", "mspace"})
_DEEPEST = 50
_LONGEST_SOURCE = 20_000


def formula_in(source: str) -> str | None:
    """The formula in a file of MathML, if that is what it is."""
    math = LexborHTMLParser(source[:_LONGEST_SOURCE].replace("math:", "")).css_first("math")
    return formula(math) if math else None


def formula(node: LexborNode, depth: int = 0) -> str:
    tag = (node.tag or "").rpartition(":")[2]
    if tag in _TOKENS:
        text = node.text().strip()
        return f" {text} " if tag == "mtext" or (tag == "mo" and text not in "()[]") else text
    if depth > _DEEPEST:
        return mark("object", "formula")
    parts = [formula(child, depth + 1) for child in node.iter() if child.is_element_node]
    match tag, parts:
        case "mfrac", [above, below]:
            return fraction(above, below)
        case "msup", [base, exponent]:
            return power(base, exponent)
        case "msub", [base, index]:
            return indexed(base, index)
        case "msqrt", _:
            return "√" + grouped("".join(parts))
        case "mfenced", _:
            opening, closing = node.attributes.get("open", "("), node.attributes.get("close", ")")
            return f"{opening or ''}{', '.join(parts)}{closing or ''}"
        case "semantics", [shown, *_]:
            return shown
    return "".join(parts) if tag in _ROWS else mark("object", "formula")
