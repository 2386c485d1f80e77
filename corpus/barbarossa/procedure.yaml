format: 1
sides: [Axis, Soviet]

steps:
  - title: Who moves first?
    text: >-
      The summary does not say which side opens the turn; your answer holds for the whole game. Nor does it
      have a calendar or a weather table, so set the date and the weather (mud, winter) as they change.
    when: not first player
    ask: first player
    choose: [Axis, Soviet]

  - title: Player Turn
    cases: [1]
    each side: yes
    first: first player
    steps:
      - title: First Movement
        cases: [1(a)]
        steps:
          - title: Start of the phase
            any order:
              - title: Rail movement
                cases: [2(d)]
                text: >-
                  Any number of units, but no support units, may move 12 hexes by rail, and then make no
                  regular move this phase. They must stay out of enemy ZOC from start to finish, keep behind
                  the front, and avoid hexes that the enemy entered last.
              - &breakdown
                title: Breakdown
                cases: [5(a), 5(c), 5(f)]
                text: Units may break down or combine. To combine, they must be stacked and of one nationality.
          - title: Move units
            cases: [2, 3, 7, 8(a)]
            text: >-
              Move and overrun. Supply is judged as each unit moves, and an unsupplied unit cannot move. An
              overrun needs 9:1 odds and general supply.
          - &end
            title: End of the phase
            cases: [5(b), 4, 7(e)]
            text: >-
              With all movement done, stacked units may combine. Remove overrun units. The stacking limits
              apply now; support units do not count.

      - title: Combat
        cases: [1(b)]
        steps:
          - title: Attacks
            cases: [6, 8(b), 9]
            text: >-
              Attacks are voluntary, and each needs attack supply at that moment, from a supply unit within 6
              hexes for the Axis or 3 for the Soviets.
            reminders:
              - text: Each Luftwaffe unit may support one attack within 4 hexes, and no attack gets more than one.
                cases: [9]
                when: side is Axis
          - title: Remove supply units
            cases: [8(b)v]
            text: Remove every supply unit that was used for an attack in this phase.

      - title: Second Movement
        cases: [1(c)]
        steps:
          - *breakdown
          - title: Move units
            cases: [1(c)i, 2, 3, 7, 8(a)]
            text: Every unit may move again, under the same rules.
          - title: Rail movement of support units
            cases: [2(d)vii]
            text: >-
              In this phase support units, and no others, may move by rail, in place of regular movement. The
              summary does not say at what point in the phase.
          - *end
          - title: Eliminate unsupplied units
            cases: [8(a)iv, 8(a)v]
            text: >-
              As your player turn ends, eliminate your units that were out of general supply all through it.
              A supply line at any moment saves a unit.
            reminders:
              - text: >-
                  A Soviet line runs to the eastern edge or a supply unit. It may be any length, but must be
                  clear of enemy ZOC.
                cases: [8(a)i]
                when: side is Soviet
              - text: >-
                  An Axis line runs to the western edge (for Finns, to Helsinki) or a supply unit. It may be any
                  length, but must be clear of enemy units.
                cases: [8(a)ii]
                when: side is Axis

reminders:
  - text: "Mud: German motorized units have 5 MP, and German infantry 2 MP."
    cases: [10(a)]
    when: weather is mud and side is Axis
    at: [Move units]
  - text: "Mud: a unit must be adjacent to a supply unit to attack."
    cases: [10(a)i]
    when: weather is mud
    at: [Attacks]
  - text: "Winter: German motorized units have 5 MP, and German infantry 2 MP."
    cases: [10(b)]
    when: weather is winter and side is Axis
    at: [Move units]
  - text: "Winter: rivers and lakes are frozen, and have no effect. At the thaw, units on a lake move ashore."
    cases: [10(b)i]
    when: weather is winter
    at: [Move units, Attacks]
  - text: "Winter: an Axis unit must be adjacent to a supply unit to attack, and air units are halved."
    cases: [10(b)iii]
    when: weather is winter
    at: [Attacks]
  - text: From October 1942, the Soviets may form 6-5-5s and 5-9-3s.
    cases: [5(e)]
    when: date >= 1942-10 and side is Soviet
    at: [Breakdown, End of the phase]
  - text: The Soviets cannot form 6-5-5s or 5-9-3s before October 1942.
    cases: [5(e)]
    when: side is Soviet and not date >= 1942-10
    at: [Breakdown, End of the phase]
  - text: From June 1943, the Soviets may stack 3 units.
    cases: [4(b)]
    when: date >= 1943-06 and side is Soviet
    at: [End of the phase]
  - text: Before June 1943, the Soviets may stack 2 combat units.
    cases: [4(a)]
    when: side is Soviet and not date >= 1943-06
    at: [End of the phase]
  - text: The Axis may stack 3 combat units.
    cases: [4(c)]
    when: side is Axis
    at: [End of the phase]
