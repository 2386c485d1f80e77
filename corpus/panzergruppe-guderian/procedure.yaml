format: 1
partial: >-
  The variant amends the base rules and does not give their sequence of play. These are the moments that it
  speaks of; take their order, and the other phases, from your own rules.

tracks: [German VP, Soviet VP]
steps:
  - title: Bid for sides, before play
    cases: [15.2]
    when: turn is 1
    text: >-
      Each player secretly writes down the Victory Point adjustment he would accept to play the Germans. The
      highest bid, or the least negative, plays them. A positive bid comes off the final German total, and a
      negative one is added to it.

  - title: Game-Turn
    any order:
      - title: Reinforcements
        text: Bring on this Game-Turn's reinforcements, by the schedule in the rules and not the table on the map.
        reminders:
          - text: >-
              Eliminated Soviet rifle divisions come back as reinforcements only after all the original Untried
              ones have been used. From then on, each is available two Game-Turns after its elimination; the
              variant also speaks of the first Game-Turn after it.
            cases: [12.4]
            when: turn >= 2
      - title: Movement and Overruns
        cases: [6.52, 6.57, 6.59, 6.37, 13.32]
        text: Each player moves by the base rules. An Overrun may cause a retreat; enter Retreat priorities for it.
      - title: Combat Phase
        cases: [9.75, 11.36, 10.27, 7.3]
        text: Each player attacks by the base rules.
        choose:
          - title: Carry out a retreat
            call: Retreat priorities
          - {title: No more retreats, exit: yes}
        repeat: yes
      - title: Victory Points
        cases: [15.11, 15.12]
        text: >-
          Count them by the base rules, with two changes. Each city that awards none there is worth 2 to the
          Germans, and nothing to the Soviets on recapture. The Soviets get half a point for each German step
          lost, and 2 more for a whole panzer or panzergrenadier division, or 1 more for a whole infantry or
          cavalry division.

procedures:
  - title: Retreat priorities
    steps:
      - title: (a) Vacant hexes
        cases: [9.73]
        text: >-
          First, take as many retreating units as possible into or through vacant hexes. A stack need not be
          split for this.
        reminders: &retreat
          - text: The opponent chooses the order and the paths, within these priorities.
            cases: [9.73]
          - text: >-
              Units never swap places, enter a hex that another unit retreating from the same combat began in,
              or finish over-stacked. One unit's retreat may not be used to block another's.
            cases: [9.73]
          - text: When a D1/A1 result eliminates a lone defender, the attackers may not be retreated into its hex.
            cases: [9.73]
      - title: (b) Friendly hexes outside Enemy Zones of Control
        cases: [9.73]
        text: Second, use Friendly occupied hexes that are not in an Enemy Zone of Control.
        reminders: *retreat
      - title: (c) Friendly hexes in Enemy Zones of Control
        cases: [9.73]
        text: Last, use Friendly occupied hexes that are in an Enemy Zone of Control.
        reminders: *retreat
reminders:
  - text: "Game-Turn Two: the German infantry division that arrives is the 26th, not the 16th."
    cases: [16.2]
    when: turn is 2
    at: [Reinforcements]
  - text: "Game-Turn Seven: the 268th infantry division also arrives, with the German units at Entrance Area E."
    cases: [16.2]
    when: turn is 7
    at: [Reinforcements]
  - text: "Game-Turn Twelve: the Soviets get no reinforcements, whatever the table on the map shows."
    cases: [16.1]
    when: turn is 12
    at: [Reinforcements]
