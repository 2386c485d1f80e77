format: 1
partial: >-
  The base rules are not among the documents, which name only the Air Initiative Phase, the Soviet HQ
  Activation Phase (Step G), the Soviet Movement Phase, the combat phases, the German Motorized Movement Phase
  and Phases I, J and L. Play the other phases from your own Sequence of Play.

steps:
  - title: Air Initiative Phase
    steps:
      - title: Who has the Air Initiative?
        text: Decide it by the base rules.
        ask: air initiative
        choose: [German, Soviet]
      - title: How are Soviet air units placed?
        text: There are two schemes for solitaire play. The documents give no phase for the first.
        cases: [Air Unit Placement, Alternative Soviet Air Unit Solitaire Deployment]
        choose:
          - {title: Solitaire placement by Air Sector, call: Solitaire placement by Air Sector}
          - {title: Alternative solitaire placement by HQ, call: Alternative solitaire placement by HQ}
          - By the Soviet player

  - title: Soviet HQ Activation Phase (Step G)
    steps:
      - title: Is the Zhukov Directive in effect?
        cases: [8.0, 19.4.2]
        when: rule 19.4.2 and not zhukov directive
        ask: zhukov directive
        choose: ["Yes", "No"]
      - title: STAVKA Directs!
        cases: [19.4.2]
        when: rule 19.4.2 and zhukov directive
        roll: 19.4.2
        text: >-
          Open the phase with one die. Add 1 if the Soviet player trails in VP. Subtract 1 if the Germans have
          lost more combat units than the Soviets. A formation that STAVKA activates counts toward the turn's
          limit.
        reminders:
          - text: Units of a formation that STAVKA activates gain one TQR level for the turn.
            cases: [19.6]
            when: rule 19.6
      - title: Variable Soviet Activations
        cases: [19.4]
        when: rule 19.4
        roll: 19.4
        text: >-
          Roll one die for extra formations. Add 1 if the Soviet player won the Air Initiative, and subtract 1
          if the German player did. The rule asks for this each turn, and names no phase.
        reminders:
          - {text: "The Soviet player has the Air Initiative: add 1.", cases: [19.4], when: air initiative is Soviet}
          - {text: "The German player has the Air Initiative: subtract 1.", cases: [19.4], when: air initiative is German}
      - title: Activation rolls
        cases: [9.1, 9.1.1.2]
        text: >-
          Roll to activate Soviet HQs, by the base rules. An HQ may try only if it is within one hex of a road
          (9.1.1.1) and all its combat units are within 6 MPs of it, whatever their supply.
        reminders:
          - text: An HQ whose units the Axis attacked last turn gets a free attempt, outside the usual limits.
            cases: [19.4.1]
            when: rule 19.4.1 and turn >= 2

  - title: Phases whose place is not given
    any order:
      - title: Soviet Movement Phase
        cases: [11.3.4]
        text: >-
          Units of activated HQs may move. Stray units of an HQ that the 6 MP range kept from activating may
          move only back toward it. Play this where your Sequence of Play puts it.
      - title: Combat
        cases: [13.1.2]
        text: >-
          The documents do not list the combat phases, though their example has an HQ eliminated in Phase I.
          Fight each where your Sequence of Play puts it.
        reminders:
          - text: German TQR drops one level where a Soviet F or FB is in the defender's area.
            cases: [19.5]
            when: rule 19.5 and air initiative is Soviet
          - text: "Heavy Snow: German TQR drops one level, to C at worst."
            cases: [19.5]
            when: rule 19.5 and weather is heavy snow
          - text: "Mud: roll a die before each combat. If it is even, German TQR drops one level, to C at worst."
            cases: [19.5]
            when: rule 19.5 and weather is mud
          - text: German TQR drops one level in all, however many of these conditions apply, and never below C.
            cases: [19.5]
            when: rule 19.5 and (air initiative is Soviet or weather is heavy snow, mud)

  - title: Axis Movement Phase J
    cases: [10.5]
    text: Move Axis units, by the base rules.
    reminders: &fuel
      - text: >-
          Fuel: a motorized unit must spend FP even to move 1 or 2 MP, if its Corps HQ has FP and it can trace
          a POS there. The free 2 MP are only for units with no FP to be had, or truly OoS. Section 10.5 is
          right, and the summary sheet misleads.
        cases: [10.5]

  - title: Axis Movement Phase L
    cases: [10.5, 10.5.4]
    text: Move Axis units, by the base rules.
    reminders: *fuel

procedures:
  - title: Solitaire placement by Air Sector
    cases: [Air Unit Placement]
    steps:
      - title: Deploy the Axis air units
        text: Place every Axis air unit before any roll is made.
      - title: Sectors Contested
        cases: [Sectors Contested]
        roll: Sectors Contested
        text: Roll one die for the Air Sectors that see most of this turn's Soviet air activity.
      - title: Each Air Sector
        repeat: yes
        steps:
          - title: Air Units Received
            cases: [Air Units Received]
            roll: Air Units Received
            text: Roll two dice for the next of those Air Sectors, and place as many of the units as there are.
          - title: Are there Soviet air counters left to place?
            choose:
              - {title: "No, placement is done", exit: yes}
              - Yes, roll again

  - title: Alternative solitaire placement by HQ
    cases: [Alternative Soviet Air Unit Solitaire Deployment]
    steps:
      - title: Deploy the Axis air units
        cases: [Air Unit Placement]
        text: Place every Axis air unit before any roll is made.
      - title: Choose the Soviet HQs
        text: Pick the HQs that will try to activate. Their activation rolls wait until Step G.
      - title: Each chosen HQ
        repeat: yes
        steps:
          - title: Air Units Received
            cases: [Air Units Received]
            roll: Air Units Received
            text: >-
              Roll two dice for the next HQ. A Corps HQ's air units go in its own Air Sector; an Army HQ's may
              go there or in an Air Sector to the west. Some may be left undeployed.
          - title: Is there another chosen HQ?
            choose:
              - {title: "No, placement is done", exit: yes}
              - Yes, roll again

reminders:
  - text: >-
      The set-up has errata. No Soviet unit may start behind the Axis front line (18.0), and Scenarios 18.1 and
      18.2 are both amended.
    cases: [18.0]
    when: turn is 1
    at: ["Who has the Air Initiative?"]
  - text: Take the weather from the Turn Record on the map. Where the weather table disagrees, the map is right.
    at: ["Who has the Air Initiative?"]
modifiers:
  - {roll: 19.4, add: +1, when: air initiative is Soviet}
  - {roll: 19.4, add: -1, when: air initiative is German}
