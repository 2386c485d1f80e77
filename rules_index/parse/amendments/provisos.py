"""What an entry says about itself: that it is only an option or a proposal, or how the error came about."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules_index.model.amendment import Edit
from rules_index.parse.amendments.quotes import QUOTE, mask_quotes

_REACH = 3000
_PROVISO = re.compile(
    rf"""(?:^|(?<=[(\[]))(?:optional(?:ly)?|proposed|proposal|suggest(?:ed|ion)|experimental|tentative
            |unofficial|variant|alternative(?:ly)?)(?:[ ](?:rule|change))?(?=[ ]?[:,)\]–—]|[ ]-)
      | \b(?:for|to)[ ](?:[\w-]+[ ]){{0,3}}(?:balance[d]?|handicap)\b(?:[ ](?:the[ ])?game)?(?=,)
      | \b(?:in|for|when[ ]playing)[ ](?:[\w'’-]+[ ]){{0,4}}
            (?:scenarios?(?:[ ]\w{{1,5}})?|(?:campaign|advanced|basic|tournament|solitaire|\w+-player)
            [ ](?:game|play)s?)(?:[ ]only)?(?=[,:])
      | (?:^|(?<=^\())scenario[ ]\w{{1,5}}(?=[,:)])
      | \b(?:we|I)[ ](?:are[ ]|am[ ])?(?:considering|thinking[ ]of|testing|might|may)\b
      | \b(?:you|players)[ ](?:may|might|could)[ ](?:wish|want|like|prefer|try)\b
      | \b(?:this|it)(?:[ ](?:change|erratum|entry|correction|item))?[ ](?:
            (?:only[ ]applies|applies[ ]only|is[ ]only[ ]for)[^.()]{{0,60}}
          | (?:is|was|has[ ]been)[ ](?:now[ ]|since[ ]|still[ ])?(?:withdrawn|rescinded|retracted|optional
              |not[ ](?:yet[ ])?official|unofficial))
      | (?<={QUOTE})(?:[ ]\([^()]{{1,30}}\))?,?[ ]or[ ](?:to[ ])?{QUOTE}""",
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(
    r"""(?:(?<=[.!"”])[ ]|\n)\(?(?:
        (?:This|It|These|That)(?:[ ](?:sentence|rule|case|line|words|paragraph|text))?
            [ ](?:was|were|is|got)[ ](?:\w+ly[ ])?(?:omitted|left[ ]out
            |dropped[ ](?:from[ ]the[ ]rules|in[ ]e)
            |an?[ ](?:typo|misprint|oversight|error|mistake))
      | This[ ](?:corrects|fixes|clarifies)\b
      | Thanks?[ ](?:to[ ](?:all|every\w*|those)|you|for)\b | (?:Happy|Good)[ ]gaming | Sorry\b
      | (?:Best[ ]|Kind[ ])?[Rr]egards(?:,|\n|$) | Cheers\b | (?:Please[ ])?[Ss]end[ ](?:\w+[ ]){0,2}questions
      | (?:Copyright[ ](?:©[ ]?)?|©[ ]?)\d{4}
    )""",
    re.VERBOSE,
)


def without_remarks(text: str) -> str:
    """The entry up to where its author turns to the reader: those words are no part of any rule."""
    masked = mask_quotes(text)
    remark = _REMARK.search(re.sub(QUOTE, '"', masked.text))
    if not remark or re.search(QUOTE, masked.text[remark.start() :]):
        return text
    return text[: len(text) - len(masked.text) + remark.start()]


def with_provisos(edits: Sequence[Edit], text: str) -> tuple[Edit, ...]:
    """An entry that holds only sometimes, or not yet, must not rewrite the rule for everyone."""
    for edit in edits:
        if len(edit.new.split()) > 3:
            text = text.replace(edit.new, "")  # a new rule may have conditions of its own
    masked = mask_quotes(text[:_REACH])
    found = _PROVISO.search(masked.text)
    proviso = masked.restore(found[0]).strip(" ,") if found else ""
    return tuple(replace(edit, proviso=proviso) for edit in edits)
