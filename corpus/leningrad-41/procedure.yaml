format: 1
sides: [German, Soviet]
values: {passes in a row: 0}
tracks: [German VP, Soviet VP]

steps:
  - title: Who holds the Initiative?
    text: The player aid does not say how the Initiative is decided.
    ask: initiative
    choose: [German, Soviet]

  - title: Logistics Phase
    cases: [7.0, 7.2.1]
    when: turn is 2 to 6
    each side: yes
    last: initiative
    steps:
      - title: Logistics Pause, Leader Activation
        text: >-
          The player without the Initiative goes first. The aid lists two actions, and does not say whether
          a player may take both. A Logistics Pause brings
          the Leader back to Full Strength. Activating the Leader regenerates HQs, replaces the Strength of
          Combat Blocks and deploys Reinforcements, as many as the LV, and then reduces the Leader.
        reminders:
          - text: >-
              The LV is the Leader's Strength, plus deployed HQs that are not Exhausted, plus VP, plus 1 for
              every 10 enemy Blocks eliminated.
            cases: [7.2.1]

  - title: Impulses Phase
    cases: [Impulses Phase]
    set: {passes in a row: 0}
    each side: yes
    first: initiative
    until: passes in a row >= 2
    steps:
      - title: Supply Check
        cases: [9.0]
        text: >-
          Check supply as the Impulse starts. An Isolated Block cannot build a DL, move or attack, and cannot
          be activated, replaced or restored.

      - title: Which kind of Impulse?
        cases: [10.0, 11.0, 12.0]
        choose:
          - title: Strategic Impulse
            cases: [11.0]
            when: side is initiative
            set: {passes in a row: 0, initiative: spent}
            steps:
              - title: Moves, Reinforcements
                text: >-
                  Spend the Initiative Disc. (a) Move or build Defensive Lines, no more often than the LV.
                  (b) Call for Reinforcements, drawing and deploying up to the LV in Blocks from the pool.
                  The aid does not say whether you may do both.
              - title: Battles
                text: Under (a), resolve any number of Battles.
                repeat: yes
                choose:
                  - {title: Resolve a Battle, call: Combat Sequence}
                  - {title: No more Battles, exit: yes}

          - title: Tactical Impulse
            cases: [10.0]
            set: {passes in a row: 0}
            steps:
              - title: HQ Activation
                text: Move the HQ and reveal it.
              - title: Command Segment
                text: >-
                  LW HQs commit Bombers to an Airstrike. A Tactical HQ commands Blocks of its colour, or
                  white, within Tactical Range, and any Block in its Area. Each one moves or, if it is a Combat
                  Block, may build a Defensive Line instead. Tactical HQs give Artillery Fire into adjacent
                  Battles.
              - title: Combat Segment
                text: The Attacker decides the order of the Battles.
                repeat: yes
                choose:
                  - {title: Resolve a Battle, call: Combat Sequence}
                  - {title: No more Battles, exit: yes}
              - title: Blitz Segment
                when: weather is good
                text: >-
                  Fast Blocks in TR that have cleared a Green Area may Blitz into an uncontested Green Area,
                  and Stukas may follow.
              - title: Deactivation
                text: Reduce and deactivate the activated HQs. One that is Exhausted is destroyed.
              - title: Exploitation Movement
                when: side is initiative and (weather is good or (weather is snow and side is Soviet))
                text: >-
                  For the Initiative Disc, you may move Fast Blocks, as many as the LV at most. There can be
                  no engagements and no Battles.
                choose:
                  - {title: Spend the Disc and exploit, set: {initiative: spent}}
                  - Keep the Disc

          - title: Pass
            cases: [12.0]
            set: {passes in a row: +1}
            text: >-
              Either move 1 Block, or reduce 1 Combat Block to build a Defensive Line. A Block may disengage
              but not engage, and there is no Battle. Two Passes in a row lead to the Final Phase.

      - title: Isolation Check
        cases: [9.3]
        text: As the Impulse ends, reduce Isolated Blocks, and destroy any Isolated DL in a contested Area.

      - title: Who has the Initiative Disc now?
        when: initiative is spent
        text: The Disc has been spent, and the player aid does not say where it goes.
        choose:
          - {title: Nobody for now, set: {initiative: nobody}}
          - {title: The other player, set: {initiative: other side}}

  - title: Final Phase
    cases: [13.0]
    text: Bring back the destroyed Bombers, and move the Turn Tracker forward.

procedures:
  - title: Combat Sequence
    cases: [10.13]
    steps:
      - Showdown
      - Finnish Sniping
      - Defender AA
      - Airstrike
      - Artillery Fire
      - title: Ground Combat
        text: >-
          Unless it is a Tank Attack, the Defender fires first, and the Attacker takes the Damage at once.
          The Defender may claim an Absorb Bonus of up to 3.
        reminders:
          - text: Blocks that crossed a River into a new engagement have a Strength of 1.
            cases: [Terrain, River Crossing]
            when: weather is not snow

reminders:
  - text: "Snow: 2 MP; German Strength is halved; Rivers have no effect; the LV is halved."
    cases: [Snow]
    when: weather is snow
  - text: "Rain: 3 MP; Strength is 1; the LV is halved."
    cases: [Rain]
    when: weather is rain
