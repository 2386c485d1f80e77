"""The labels of numbered lists, which word processors and browsers count and do not store."""

_NUMERALS = (("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50), ("xl", 40))
_SMALL_NUMERALS = (("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))
_HIGHEST = 400
_WORDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve"
_ORDINAL_WORDS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth"


def count_label(count: int, style: str) -> str:
    """A counter in the style of its first label: "1", "01", "1st", "One", "First", "a", "A", "i" or "I".

    After "z" comes "aa". Word goes on "bb", "cc"; the style "ab" or "AB" goes on as browsers do.
    """
    if style in ("01", "001", "0001", "00001"):
        return f"{count:0{len(style)}}"
    if not 0 < count < _HIGHEST:
        return str(count)
    match style.lower():
        case "a":
            label = _letter(count) * ((count + 25) // 26)
        case "ab":
            label = _letter((count - 1) // 26) * (count > 26) + _letter(count)
        case "i":
            label = _roman(count)
        case "1st":
            ending = "th" if 10 < count % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
            label = f"{count}{ending}"
        case "one" | "first":
            words = (_WORDS if style == "One" else _ORDINAL_WORDS).split()
            label = words[count - 1] if count <= len(words) else str(count)
        case _:
            label = str(count)
    return label.upper() if style.isupper() else label


def _letter(count: int) -> str:
    return chr(ord("a") + (count - 1) % 26)


def _roman(count: int) -> str:
    label = ""
    for numeral, worth in _NUMERALS + _SMALL_NUMERALS:
        times, count = divmod(count, worth)
        label += numeral * times
    return label
