"""Numbers written as words: "five", "third"."""

from rules_index.model.letters import lowered

NUMBERS = {
    word: value
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
        " seventeen eighteen nineteen twenty",
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    )
    for value, word in enumerate(words.split(), 1)
}


def number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS[lowered(word)]
