"""The two themes: a map table at night, and a rulebook's paper."""

from textual.theme import Theme


def _variables(*, muted: str, line: str, marker: str, link: str, cursor: str, bar: str) -> dict[str, str]:
    return {
        "muted": muted,
        "line": line,
        "marker": marker,
        "link": link,
        "border-blurred": line,
        "block-cursor-background": cursor,
        "block-cursor-blurred-background": cursor,
        "block-cursor-text-style": "bold",
        "block-cursor-blurred-text-style": "bold",
        "footer-background": bar,
        "scrollbar": line,
        "scrollbar-hover": muted,
        "scrollbar-active": link,
        "button-focus-text-style": "bold reverse",
    }


DARK = Theme(
    name="umpire-dark",
    dark=True,
    primary="#e6b450",
    secondary="#b9a0f0",
    accent="#e6b450",
    success="#8fce8f",
    warning="#f29e6d",
    error="#f07f88",
    foreground="#dfe3ea",
    background="#12161d",
    surface="#191f29",
    panel="#232b38",
    variables={
        **_variables(
            muted="#8f9bad", line="#394456", marker="#3d3620", link="#7dc4f0", cursor="#2f4058", bar="#232b38"
        ),
        "block-cursor-foreground": "#ffffff",
        "button": "#2b3647",
    },
)

LIGHT = Theme(
    name="umpire-light",
    dark=False,
    primary="#8f5300",
    secondary="#6b46b0",
    accent="#8f5300",
    success="#2b6e35",
    warning="#b2470f",
    error="#b3263a",
    foreground="#26231e",
    background="#faf6ec",
    surface="#f2ecdc",
    panel="#e6dec8",
    variables={
        **_variables(
            muted="#6b6455", line="#c4b99d", marker="#fbe79a", link="#155e96", cursor="#cfdfea", bar="#e6dec8"
        ),
        "block-cursor-foreground": "#000000",
        "button": "#ddd3b8",
    },
)
