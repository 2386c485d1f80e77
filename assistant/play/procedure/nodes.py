"""YAML read as text with line numbers. Nothing is converted, so case 7.10 stays 7.10 and "no" stays "no"."""

from collections.abc import Collection
from difflib import get_close_matches

import yaml
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

_LARGEST = 500_000


class Mistake(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
        self.cause = cause


def mistake(node: Node, cause: str) -> Mistake:
    return Mistake(node.start_mark.line + 1, cause)


def compose(content: bytes) -> Node:
    if len(content) > _LARGEST:
        raise Mistake(1, f"the file is over {_LARGEST:,} bytes")
    try:
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        root: Node | None = yaml.compose(text, Loader=yaml.SafeLoader)
    except UnicodeDecodeError as error:
        raise Mistake(content.count(b"\n", 0, error.start) + 1, "the file is not saved as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in (error.context or "") else error.problem_mark
        hint = "check the indentation, and put quotes round text that holds a colon"
        raise Mistake(mark.line + 1 if mark else 1, f"{error.problem}; {hint}") from None
    except yaml.reader.ReaderError as error:
        raise Mistake(text.count("\n", 0, error.position) + 1, "there is a control character") from None
    except (RecursionError, ValueError, OverflowError):
        raise Mistake(1, "the file is nested too deeply, or holds an impossible escape") from None
    if root is None:
        raise Mistake(1, "the file is empty; it needs a list of `steps`")
    return root


def fields(node: Node, known: Collection[str] | None, what: str) -> dict[str, Node]:
    if not isinstance(node, MappingNode):
        raise mistake(node, f"{what} should be written as `name: value` lines")
    found: dict[str, Node] = {}
    for key, value in node.value:
        name = text_of(key).lower()
        if known is not None and name not in known:
            raise mistake(key, f"{what} has no field “{name[:60]}”; {suggestion(name, known)}")
        if name in found:
            raise mistake(key, f"“{name}” is given twice")
        found[name] = value
    return found


def suggestion(typed: str, known: Collection[str]) -> str:
    if near := get_close_matches(typed[:60], list(known), 1):
        return f"did you mean “{near[0]}”?"
    return f"there are: {', '.join(sorted(known)[:20])}" if known else "there are none"


def text_of(node: Node | None) -> str:
    if node is None:
        return ""
    if not isinstance(node, ScalarNode):
        raise mistake(node, "plain text is expected here; put it in quotes if it holds a colon")
    return str(node.value).encode(errors="replace").decode().strip()


def items(node: Node | None) -> list[Node]:
    """A list's items. A single item may stand without its list."""
    if node is None or (isinstance(node, ScalarNode) and not node.value):
        return []
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def texts(node: Node | None) -> tuple[str, ...]:
    return tuple(filter(None, map(text_of, items(node))))


def flag(node: Node | None) -> bool:
    word = text_of(node).lower()
    if node is not None and word not in ("yes", "no", "true", "false"):
        raise mistake(node, "this should be yes or no")
    return word in ("yes", "true")


def count(node: Node, most: int) -> int:
    word = text_of(node)
    if not (word.isascii() and word.isdigit() and len(word) < 9 and 1 <= int(word) <= most):
        raise mistake(node, f"this should be a whole number from 1 to {most}")
    return int(word)
