format: 1
partial: >-
  The sequence of play is in the Standard Rules, which are not among the documents. These are the phases that
  the Exclusive Rules name; take their order, and the other phases, from your own rules.
sides: [German, Soviet]
calendar: {start: 1942-07-26, days: 2}

values: {first turn: 1}
tracks: [Provincial Control, German Disposition, Soviet Disposition]
steps:
  - title: Air Superiority Step
    cases: [Scenario Rules]
    when: turn is first turn
    text: >-
      Unless the scenario says otherwise, it opens with its Strategic Overphase already done, apart from this
      step. HQs begin in Depleted Mode, and Supply Columns empty.
    reminders:
      - >-
        Turn 1 is July 26. For a scenario that starts later, set the turn now; or, if it counts its own turns
        from 1, set start to its first date. The deadlines go by the date.

  - title: Does this turn have a Strategic Overphase?
    when: turn > first turn
    text: The Exclusive Rules do not say which turns have one.
    choose:
      - title: "Yes"
        steps:
          - title: Strategic Overphase
            any order:
              - title: Air Superiority Step
                cases: [Scenario Rules]
                text: Play it by the Standard Rules.
              - title: Strategic Supply Segment
                cases: [Soviet Supply Sources, German Supply Sources]
                text: >-
                  Roll on the Strategic Supply Table; German SPs arrive at Rostov. The Germans may put 2 more
                  SPs in a captured port. Up to 2 Soviet SPs may enter at Elista until the Germans occupy it.
              - title: Oil production
                cases: [Oil Well Repair]
                roll: 1d6
                text: >-
                  The German Player rolls a die for each repaired oil well with an Oil Brigade on it. A 6 puts
                  1 SP in a Supply Dump there.
              - title: Beria's Meddling
                cases: [Beria's Meddling]
                when: rule Command Game
                roll: 1d6
                text: >-
                  The Soviet Player rolls a die to pick a Superior HQ, each with an equal chance. Put Beria's
                  unit with it and his chit in its Command Box. Command decisions involving that HQ are at -4.
      - "No"

  - title: Communications Phase
    cases: [Scenario Rules]
    text: Play it by the Standard Rules.

  - title: Rest of the turn
    any order:
      - title: Prevailing Orders
        cases: [Soviet Prevailing Orders, German Prevailing Orders]
        when: rule Command Game
        text: >-
          Assault-capable Soviet units must garrison Novorossiysk, Krasnodar, Tuapse, Sukhumi, Batum, Groznyy,
          Ordzhonikidze and Mozdok. Each of them lost moves the Soviet marker one box right on the High Command
          Disposition Track, and on recapturing it the Soviet Player may move the marker one box left. Each
          objective missed moves the German marker one box right.
      - title: Is Hitler in control of Army Group A?
        cases: [Fuhrer Directives]
        when: rule Command Game
        choose:
          - "No"
          - title: "Yes"
            steps:
              - title: Fuhrer Directives
                cases: [Fuhrer Directives]
                text: |-
                  Three turns after the German CO is dismissed, 3 or more Operational HQs must go into Offensive Mode and attack until they are Depleted.
                  • If a timetable objective is taken this turn, the German marker may move one box left. If none is, it moves one box right, and the order holds for the next turn too.
                  • In the last box of the Outraged Section: no questions to the High Command, no operations by initiative, no IND units (each Combat unit stays in its HQ's Command Radius), and no bonus EPs from Leaders.
                  • In the Uncertain Section, Hitler gives up command and the penalties are lifted.
      - title: Provincial Control by HQs
        cases: [Exclusive German Army Rules > Provincial Control, Soviet Control, German Control]
        text: >-
          In its own phase, an Operational or Superior HQ of either side may enter a Village, Town or City hex.
          It takes control by staying there until the turn ends.
      - title: Provincial Control by Partisans
        cases: [Soviet Control]
        side: Soviet
        roll: 2d6
        text: >-
          An active Partisan that enters an unoccupied Village, Town or City hex may try. It first makes an EC.
          Its Control Number is its ER times its PCF
          if it passes, and times its SCF if it fails. It takes the hex on two dice totalling no more than that,
          adding 1 for a Town and 3 for a City. A German Outpost whose Patrol Radius covers the hex may sweep
          first, and active Patrols next to it may try Irregular Combat.
      - title: Reinforcement Phase
        steps:
          - title: Partisan count
            cases: [Partisan Unit Limits, Irregular Unit Operations > Provincial Control]
            text: >-
              Assess the Provincial Control Total, and adjust the Soviet Partisans to it. Every 5 controlled
              City, Town or Village hexes allow one more than the scenario's limit. New cadres are drawn at
              random, and go in controlled hexes.
            reminders:
              - text: Reinforcements enter in Defensive Mode, unless the scenario says otherwise.
                cases: [Scenario Rules]
      - title: German Operations Phase
        side: German
        steps:
          - title: Oil well repair roll
            cases: [Oil Well Repair]
            when: turn > first turn
            roll: 1d6
            text: >-
              As the phase starts, roll a die for each well where repair was begun last turn. If the roll is no
              more than the number of Oil Brigades in the hex, the Damage Level drops by one.
          - title: Operations
            cases: [Exclusive German Army Rules > Provincial Control, German Control]
            text: >-
              Play them by the Standard Rules. If its printed ER is at least 4, an Assault-capable Combat unit
              takes back Provincial Control of a hex by staying in it until the turn ends. A Patrol may roll for
              it as Partisans do, and an Outpost takes it too.
          - title: Begin oil well repair
            cases: [Oil Well Repair]
            text: >-
              As the phase ends, Oil Brigades that have been on a damaged well since it started may begin a
              repair. They must stay there for the rest of the turn.
      - title: Soviet Operations Phase
        side: Soviet
        steps:
          - title: Operations
            cases: [Remnants, NKVD Political Units]
            text: >-
              Play them by the Standard Rules. 3 remnants may Refit into a brigade. NKVD Political units may try
              Sabotage, HQ Attack and Irregular Combat.
          - title: Soviet Special Operations
            cases: [Soviet Special Operations, Demolitions]
            text: >-
              As the phase ends, NKVD Political units may try Provincial Control, and an Operational HQ may
              demolish an oil well.

reminders:
  - text: In July and August, the Soviets have permission for any General Retreat, without rolling.
    cases: [In July and August, Soviet Prevailing Orders]
    when: rule Command Game and date is 1942-07 to 1942-08
    at: [Prevailing Orders, Soviet Operations Phase]
  - text: >-
      From September, the Soviets must Stand Fast: Assault-capable Combat units stay within 5 hexes of the front
      (any enemy ZOC), and a General Retreat needs a roll for permission.
    cases: [In September, Soviet Prevailing Orders]
    when: rule Command Game and date >= 1942-09
    at: [Prevailing Orders, Soviet Operations Phase]
  - text: >-
      In October and November, the Soviets must put 3 or more Operational HQs in Offensive Mode, and use them
      in offensive operations.
    cases: [In October and November, Soviet Prevailing Orders]
    when: rule Command Game and date is 1942-10 to 1942-11
    at: [Prevailing Orders, Soviet Operations Phase]
  - text: "Timetable: Voroshilovsk falls due (Aug 3). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-08-03
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Maykop falls due (Aug 11). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-08-11
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Krasnograd (perhaps Krasnodar) falls due (Aug 11). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-08-11
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Pyatigorsk falls due (Aug 17). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-08-17
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Mozdok falls due (Aug 27). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-08-27
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Novorossiysk falls due (Sept 4). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-09-04
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Tuapse falls due (Sept 10). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-09-10
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Sochi falls due (Sept 22). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-09-22
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Sukhumi falls due (Oct 4). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-10-04
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Groznyy falls due (Oct 4). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-10-04
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Ordzhonikidze falls due (Oct 16). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-10-16
    at: [Prevailing Orders, German Operations Phase]
  - text: "Timetable: Batum falls due (Oct 28). If it is not taken, the German marker moves one box right."
    cases: [German Prevailing Orders > General Instructions]
    when: rule Command Game and date is 1942-10-28
    at: [Prevailing Orders, German Operations Phase]
