import pytest

from assistant.answer.ask import Asker
from rules_index.library import Library, Upload

RULES = """\
# Salt Marsh Campaign

## 1.0 Movement

### 1.1 Streams

A unit pays two extra Movement Points to cross a stream. Exception: see 1.3.

### 1.2 Dunes

Artillery may never enter a dune hex.

Example: A battery of artillery that stands beside a dune hex and wishes to enter it must go round.

### 1.3 Ferrymen

A Ferry marker lifts that charge for everything stacked with it.

### 1.4 Partisans

Partisans ignore all terrain. They appear in any empty village.

## 2.0 Supply

### 2.1 Effects

An unsupplied unit halves its strength. It keeps its Zone of Control. Lancers lose their charge bonus.

### 2.2 Depots

A depot is built by spending three wagons. Further effects are in Rule 13.4 of the Standard Rules.

### 2.3 Zone of Control

The six hexes around a unit are its Zone of Control (ZOC).

## 3.0 Stacking

### 3.1 Soviet Limits

Soviet units stack two to a hex.

### 3.2 Axis Limits

Axis units stack four to a hex.

## 4.0 Victory

### 4.1 Timetable

Each town has to fall by its turn.

| Town | Turn | Points |
|---|---|---|
| Eelby | 4 | 2 |
| Tarnwick | 9 | 5 |
| Osier Cross | 13 | 8 |

### 4.2 Beacons

A lit beacon is worth three points.
"""

ERRATA = """\
Errata, May 1991

[4.2] (correction) Change "three points" to "seven points".
"""

RULINGS = """\
Questions and Answers

Q: Under 1.4, do partisans need boats to cross the lagoon? I think they drown without them.

A: No. They wade at low tide.
"""


@pytest.fixture
def add_game():
    def add(title, **documents):
        uploads = [
            Upload(name + (".md" if text.startswith("#") else ".txt"), text.encode())
            for name, text in documents.items()
        ]
        game, _ = Library().add(uploads, title)
        Asker(game).prepare()
        return game

    return add


@pytest.fixture
def marsh(add_game):
    """Salt Marsh Campaign, a small invented game."""
    return add_game("Salt Marsh", rules=RULES, errata=ERRATA, questions=RULINGS)


@pytest.fixture
def ask(marsh):
    return Asker(marsh).ask
