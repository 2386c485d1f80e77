# A sequence of play. Edit it and save: the next `umpire walk` command checks it and uses it.
# Every phase below is only an example. A line that opens with # is ignored.
format: 1
sides: [First player, Second player]

steps:
  - title: Reinforcements
    text: What to do at this step, in your own words.
    when: turn >= 2
    # cases: [4.1, Replacements]    # numbers or titles, from `umpire cases`

  - title: Player turn
    each side: yes
    steps:
      - Movement
      - title: Combat
        repeat: yes
        choose:
          - {title: Fight a battle, call: Battle}
          - {title: No more battles, exit: yes}

  - title: End of turn
    any order: [Check supply, Check victory]

procedures:
  - title: Battle
    steps:
      - {title: Roll for the result, roll: 1d6}
      - Retreat and advance

reminders:
  - {text: The effects of mud., when: weather is mud}
