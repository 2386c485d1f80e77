"""Lower case, for looking up a word that a pattern has matched."""

_MATCHED_AS = str.maketrans("İıſ", "iis")


def lowered(word: str) -> str:
    """In lower case as `re.IGNORECASE` has it, which takes "Aprıl" for "april" where `str.lower` does not."""
    return word.translate(_MATCHED_AS).lower()
