format: 1
sides: [Crown, Parliament]
steps:
  - title: Orders
    text: Each side writes its orders.
  - title: Player Turn
    each side: true
    steps:
      - title: March
        cases: ["1.2"]
      - title: Action
        choose:
          - title: Fire
            cases: ["2.1"]
            roll: Volleys
          - title: Charge
            cases: ["2.2"]
  - title: Rally
    when: turn is 2 to 6
