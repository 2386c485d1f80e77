"""How documents and players say that one rule goes before another, as parts of patterns.

They are written for `Phrase`: a space stands for a space, and a line break for nothing.
"""

PREVAILS = r"(?:(?:takes?|taking|has|have) (?:\w+ )?(?:precedence|priority)|prevails?|governs?|wins?)"
"""With no object: "the card takes precedence"."""
BEATS = rf"(?:overrid(?:es?|ing)|overrul(?:es?|ing)|super[sc]ed(?:es?|ing)|trumps?|{PREVAILS}(?: out)? over)"
"""Before the loser: "7.2 wins over 5.1"."""
BEATEN = r"(?:overridden|overruled|super[sc]eded|modified|replaced|altered|amended|limited|restricted) by"
"""Before the winner: "5.1 is superseded by 7.2"."""
CLASHES = r"(?:conflict|contradict|inconsisten|discrepanc|clash|at odds)"
"""The start of a word for a conflict."""
PRECEDENCE_CUE = r"overr|super[sc]ed|trump|preva|preced|priorit|govern|\bwins?\b"
"""A cheap test: a text in lower case without this has neither `PREVAILS` nor `BEATS`."""
