# The sequence of play as Umpire found it. Edit it freely; delete the file to have it found again.
format: 1
steps:
- title: Forage Phase
  cases:
  - '1.0'
- title: Movement Phase
  cases:
  - '2.0'
  - '2.1'
  - '2.2'
  - '2.3'
- title: Combat Phase
  cases:
  - '3.0'
  - '3.1'
  - '3.2'
