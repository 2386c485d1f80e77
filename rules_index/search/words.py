"""Text as the words that keyword search compares."""

import re
import threading
import unicodedata
from functools import lru_cache

import snowballstemmer

_WORD = re.compile(
    r"""
      \d+ (?: \.\d+ )+              # a case number stays whole, so 9.1 never matches 9.1.1.2
    | \d+ (?: st|nd|rd|th )\b       # an ordinal
    | \d+                           # "2MP" is a number and a word
    | [^\W\d_]+ (?: '[^\W\d_]+ )?   # a word, with its "'s" or "n't"
    """,
    re.VERBOSE,
)

# The stemmer takes "MPs" and "LCUs" for singulars.
_PLURAL_CAPITALS = re.compile(r"s(?<=[A-Z]{2}s)\b")
# A footnote's mark, as in "2¹" or "coinsᵃ", is no part of the word before it.
_RAISED = re.compile("[⁰¹²³⁴-⁹ⁱⁿʰ-ʸˡ-ˣᴬ-ᵛᶜᶠᶻ]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_PLURAL_CONSONANTS = re.compile(r"[^aeiouy\d.]{1,4}[^aeiouys\d.]s")

_BRITISH = re.compile(
    r"""
      (?<=\w{3}) (?P<our> our ) (?= (?: s|ed|ing|able|ite )? $ )     # armour, favourable
    | (?<=\w{3}) (?P<ise> is ) (?= (?: e|es|ed|ing|ations? ) $ )     # motorised
    | (?<=fen) (?P<ence> c ) (?= es? $ )                             # defence
    """,
    re.VERBOSE,
)
_AMERICAN = {"our": "or", "ise": "iz", "ence": "s"}

_DYING = frozenset({"dies", "died", "dying"})
"""The stemmer would make them the "die" that is rolled."""

_SMALL_TALK = """
    a about actually after all allowed already also am an and another any anyone anything are aren't as at
    be been before being both but by can can't cannot cant could did didn't do does doesn't doing don't
    during each either else even ever every exactly for from get gets getting go goes going got had happen
    happens has have having he her here him his how i i'd i'll i'm i've if im in instead into is isn't it
    it's its just kind let lets like long lot make makes many may me mean means might mine more much must my
    need needs no not now of off ok okay on once one ones only onto or other our out over please really
    right rule rules s same say says shall she should so some someone something still such t tell than that
    that's the their them then there there's these they they're thing things this those to too until up us
    use used want wants was way we well were what what's whats when where whether which while who whom whose
    why will with won't work works would yet you your describe explain summarise summarize
"""
SMALL_TALK = frozenset(_SMALL_TALK.split())
"""Words that say how a question is asked, and not what it is about."""

_LONGEST_WORD = 40
_stemmer = snowballstemmer.stemmer("english")  # PyStemmer's, in C, wherever that is installed
_stemming = threading.Lock()  # a stemmer keeps its work in shared state


def words(text: str) -> list[str]:
    """The words of a text, in lower case and without accents."""
    if not text.isascii():
        plain = unicodedata.normalize("NFKD", _RAISED.sub(r" \g<0> ", text).replace("’", "'"))
        text = _BEYOND_ASCII.sub(lambda sign: "" if unicodedata.combining(sign[0]) else sign[0], plain)
    return [
        word for word in _WORD.findall(_PLURAL_CAPITALS.sub("", text).lower()) if len(word) <= _LONGEST_WORD
    ]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """One form for all of a word's endings, and for its British and American spellings."""
    if word in _DYING:
        return "death"
    if _PLURAL_CONSONANTS.fullmatch(word.replace("'", "")):
        return word.replace("'", "")[:-1]
    word = _BRITISH.sub(lambda match: _AMERICAN[match.lastgroup or ""], word.removesuffix("'s"))
    with _stemming:
        return str(_stemmer.stemWord(word.replace("'", "")))


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words(text)))


def count_words(text: str) -> int:
    """How long a text is to a reader."""
    return len(text.split())
