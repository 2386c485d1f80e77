"""The measures that several steps of the layout go by."""

# Sizes of type, as multiples of the body's.
TITLE_SIZE = 1.12
"""Above this a line is a title: 11.5 points over a body of 10."""
TEXT_SIZE = 0.94
"""Down to this it is still running text: 9.5 points in a body of 10."""
SMALL_PRINT = 0.92
"""Below this it is a sidebar's type: 8 points beside a body of 9."""
MARK_SIZE = 0.85
"""Below this, beside larger words, it is a footnote's mark or a picture's label."""

# Lengths of text, in characters.
PROSE_LENGTH = 120
"""Longer than any heading: two or three lines."""
SENTENCE_LENGTH = 30
"""Longer than a running head or a label: "A barge pays one coin at a lock."."""
SHORTER_THAN_A_WORD = 6
"""A figure such as "10-12" or "1,200" is shorter."""

# Distances, in ems.
INDENT = 0.6
"""The least that sets a line in from the one before: a first line, or the text under a bullet."""
NARROWEST_TEXT = 6
"""Of a box or a column that can hold sentences: about two words."""
DEEPEST_INDENT = 2.5
"""How far the starts of a paragraph's lines may differ, as its first does from the rest."""
SAME_ROW = 0.5
"""Cells, or a page number and a title, whose baselines differ by less are one row."""
