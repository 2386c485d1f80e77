"""The words of a name, folded so that ids can be made of them."""

import re
import unicodedata


def words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("'", "").replace("’", ""))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
