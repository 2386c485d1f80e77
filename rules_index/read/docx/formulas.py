"""Word's equations on one line: a fraction of 1 over 2 is "½", never "12"."""

from rules_index.model.unread import mark
from rules_index.read.docx.package import M, W
from rules_index.read.packed import Node
from rules_index.read.symbols import fraction, grouped, indexed, power

_ROWS = frozenset(M + tag for tag in ("oMathPara", "oMath", "r", "func", "fName", "box", "borderBox", "e"))


def formula(node: Node) -> str:
    def part(name: str) -> str:
        return "".join(formula(each) for found in node.iterchildren(M + name) for each in found)

    if node.tag in (M + "t", W + "t"):
        return node.text or ""
    if node.tag in _ROWS or node.tag in (W + "r", W + "ins"):
        return "".join(map(formula, node))
    if not node.tag.startswith(M) or node.tag.endswith("Pr"):
        return ""
    match node.tag.removeprefix(M):
        case "f":
            return fraction(part("num"), part("den"))
        case "sSup":
            return power(part("e"), part("sup"))
        case "sSub":
            return indexed(part("e"), part("sub"))
        case "sSubSup":
            return power(indexed(part("e"), part("sub")), part("sup"))
        case "rad" if not part("deg"):
            return "√" + grouped(part("e"))
        case "d":
            terms = _sign(node, "sepChr", "|").join(map(formula, node.iterchildren(M + "e")))
            return _sign(node, "begChr", "(") + terms + _sign(node, "endChr", ")")
    return mark("object", "formula")


def _sign(brackets: Node, name: str, default: str) -> str:
    found = brackets.find(f"{M}dPr/{M}{name}")
    return default if found is None else found.get(M + "val", default)
