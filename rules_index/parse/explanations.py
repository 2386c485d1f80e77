"""Where an erratum stops giving a rule's words and starts to explain itself."""

import re

from rules_index.parse.sentences import split_sentences

_TEXT = r"(?:words?|sentence|phrase|clause|paragraph|line|wording|text|figure|number|comma|rule|case)"
_EXPLAINS = re.compile(
    rf"""[(\[]?(?:
        # Designer's note: ...
        (?:(?:design|develop|histor|play)\S{{0,6}}[ ]notes?|reason|rationale|comment|explanation):
        # The word "or" was left out. The last line was lost in layout.
      | (?:(?:the|an?|this|these|that)[ ](?:[\w-]+[ ]){{0,2}}{_TEXT}\b|["“]|this[ ]|it[ ])[^.]{{0,60}}?
            \b(?:was|were|got|had[ ]been)[ ](?:\w+ly[ ])?(?:omitted|left[ ](?:out|off)|missing|misprinted
            |(?:dropped|lost|cut)[ ](?:in|from|during|by)[ ](?:the[ ])?(?:layout|print|edit|rule|mistake)\w*
            |an?[ ](?:typo|misprint|oversight|error|mistake)|wrong|incorrect|reversed|transposed)
        # The printed rule said two.
      | the[ ](?:original|old|printed|previous|earlier)[ ](?:{_TEXT}|version|printing)\b
      | as[ ]printed\b | (?-i:(?:We|I|Our|My)[ ][a-z]) | (?:sorry|apologies|oops)\b
        # This change brings it into line with the chart.
      | (?:this|the)[ ](?:change|correction|erratum|fix|rewording)[ ](?:\w+s|was)\b
      | this[ ](?:corrects|fixes|clarifies|matches|makes[ ]it[ ]clear|brings[ ](?:it|the[ ]{_TEXT}))\b
      | (?:note[ ])?the[ ](?:added|new|missing)[ ]words?\b
      | (?:the[ ])?(?:rest|remainder)[ ]of[ ]the[ ]{_TEXT}[ ](?:is|stays|remains|stands)\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def without_explanation(wording: str) -> str:
    """New wording up to the first sentence after it that speaks of the text, and not of the game."""
    for start, _ in split_sentences(wording)[1:]:
        if _EXPLAINS.match(wording, start):
            return wording[:start].rstrip()
    return wording
