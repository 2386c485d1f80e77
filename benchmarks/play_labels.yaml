# The die-rolled charts and the sequence of play of the sample books, model-labelled from their printed pages.
# A phase is a word of its title, then "@" and its condition ("asked" for a question to the players).
# A row of a chart is a die result, "=", and its cells. Under `results`, a word stands for the cell that holds it.
- file: panzergruppe-guderian/rules.pdf
  phases: [Soviet Player, Movement, Combat, Disruption, Interdiction, German Player, Initial Movement, Combat,
    Mechanized, Disruption, Air Interdiction, Indication]
  charts: &guderian
    - name: Combat
      dice: 1d6
      columns: 1-3, 1-2, 1-1, 2-1, 3-1, 4-1, 5-1, 6-1, 7-1, 8-1, 9-1, 10-1
      rows:
        - 1 = A1 D1/A1 D1 D2 D2 D2 D2 De/A1 De De De De
        - 2 = A1 Eng D1/A1 D1 D2 D2 D2 D2 De/A1 De De De
        - 3 = A1 A1 D1/A1 D1/A1 D1 D2/A1 D2 D2 D2 De/A1 De De
        - 4 = A2 A1 Eng D1/A1 D1/A1 D1 D2/A1 D2 D2 D2 De/A1 De
        - 5 = Ae A2 A1 Eng D1/A1 D1/A1 D1 D2/A1 D2 D2 D2 De
        - 6 = Ae Ae A2 A1 Eng Eng D1/A1 D1 D2/A1 D2 D2 D2
- file: shenandoah/rules.pdf
  phases: [Initial, Reinforcements, Replacements @ turn is not 1, Wagon, Initiative, First Command,
    First Movement, Second Command, Second Movement, Combat, Conclusion, Panic @ asked]
  charts:
    - name: Combat
      page: 18
      dice: 1d6
      columns: 1-5, 6-16, 17-25, 26-35, 36-45, 46-55, 56
      rows:
        - 0 = - - - - - 1 1
        - 1 = - - - - - 1 2
        - 2 = - - - - 1 2 3
        - 3 = - - - 1 2 3 4
        - 4 = - - 1 2 3 4 5
        - 5 = - 1 1 2 3 4 5
        - 6 = 1 1 2 3 4 5 6
        - 7 = 1 2 3 4 5 6 7
        - 8 = 2 2 3 4 6 7 8
        - 9 = 2 3 4 5 6 8 9
    - name: Commitment
      page: 18
      dice: 2d6
      columns: CR 1, CR 2, CR 3, CR 4
      rows:
        - 0 = 40% 20% 20% 10%
        - 1 = 50% 30% 20% 20%
        - 2 = 60% 30% 30% 20%
        - 3 = 70% 40% 40% 30%
        - 4 = 80% 50% 40% 30%
        - 5 = 80% 60% 50% 40%
        - 6 = 90% 70% 60% 50%
        - 7 = 90% 80% 60% 60%
        - 8 = 100% 80% 70% 60%
        - 9 = 100% 90% 80% 70%
        - 10 = 100% 100% 90% 80%
        - 11 = 100% 100% 100% 90%
        - 12+ = 100% 100% 100% 100%
    - {name: Excess losses, page: 18, dice: 1d6, results: "5 or less = 0; 6-7 = 1; 8-9 = 2; 10-11 = 3; 12+ = 4"}
    - name: Replacements
      page: 19
      dice: 1d6
      columns: Union, Confederate
      rows:
        - 1 = - -
        - 2 = - -
        - 3 = - -
        - 4 = - 1
        - 5 = 1 1
        - 6 = 2 2
    - {name: Command points, page: 19, dice: 1d6, results: "0 = 0; 1 = 1; 2 = 1; 3 = 2; 4 = 2; 5 = 3; 6 = 4"}
    - name: Broadcast
      page: 19
      dice: 1d6
      columns: 1-4, 5-8, 9-12, 13-16, 17+
      rows:
        - 0 = -1 -1 -2 -2 -3
        - 1 = -1 -1 -2 -2 -3
        - 2 = -1 -1 -1 -2 -2
        - 3 = 0 -1 -1 -2 -2
        - 4 = 0 0 -1 -1 -2
        - 5 = 0 0 0 0 -1
        - 6 = 0 0 0 0 0
    - {name: Solitaire, page: 15, dice: 1d6, results: "1-2 = Pitched; 3-4 = Stand; 5-6 = Withdraw"}
- file: julius-caesar/rules.pdf
  phases: [Card, Player 1 @ asked, Command, Battle, Winter @ turn of year is 5, Cleopatra, Victory, Navis,
    Supply, Disbanding, Reset]
- file: hammer-of-the-scots/rules-3.pdf
  phases: [Card, Player 1 @ asked, Move, Battle, Winter @ asked, Nobles, New Cards]
  charts:
    - {name: Celtic unity, page: 4, dice: 1d6, results: "1-4 = effect; 5-6 = Pool"}
- file: waterloo-1815/rules.html
  phases: [Command, HQ, Blown, Recovery, Placement, Recall, Organization, Advance, Battle, Withdrawal, Movement,
    Attack, End]
  charts:
    - {name: Combat, dice: 1d6 vs 1d6, results: "0 = Stalemate; 1, 2 = Retreat; 3, 4 = Blown; 5+ = Eliminated"}
    - {name: Deluge, dice: 1d6, results: "1-4 = Rain; 5-6 = effect"}
- file: paths-of-glory/rules.html
  phases: [Mandated, Action, Attrition, Siege, War Status, Victory Point, Automatic, Armistice,
    Commitment @ turn is not 1, Replacement, Allied, Central, Draw, End of Turn]
- file: barbarossa-to-berlin/rules.pdf
  phases: [Orders @ turn is not 1, Action, Attrition, Axis, Allied, Replacement, Allied, Axis, Draw, End of Turn]
- file: pursuit-of-glory/rules.md
  phases: [Mandated, Action, Attrition, Siege, Revolution, Tribal, Jihad, Russian, War Status, Replacement, Draw,
    End of Turn]
- file: earth-and-water/rules.pdf
  phases: [Preparation, Operation, Supply, Scoring]
- file: shores-of-tripoli/rules.html
  phases: [Start of Year @ turn of year is 1, American, Tripolitan, End of Season]
- file: pax-pamir/rules.html
  phases: [Actions, Cleanup, court, hand, event, market]
- file: north-africa/land-rules.txt
  phases: [Initiative, Naval Convoy, First Operations, Declaration, Weather, Organization, Arrival, Fleet, Reserve,
    Movement and Combat, Truck, Rail, Repair, Patrol, Second Operations, Third Operations, End of Game-Turn]
- file: magic/comprehensive-rules.txt
  phases: [Beginning, Main, Combat, Main, Ending]
- file: barbarian-prince/rules.pdf
  phases: [Action, Food, Lodging @ asked]
  charts:
    - {name: r205c, page: 7, dice: 1d6, results: "1 = N; 2 = NE; 3 = SE; 4 = S; 5 = SW; 6 = NW"}
    - name: r207
      page: 8
      dice: 1d6
      columns: Farmland, Countryside, Forest, Hills, Mountains, Swamp, Desert, Cross River, On Road, Airborne
      rows:
        - 1 = e009 r232 r232 r232 r232 r232 r259 r232 r270 r276
        - 2 = r231 r236 r241 r245 r250 r254 r260 r265 r271 r277
        - 3 = r232 r237 r242 r246 r251 r255 r261 r266 r272 r278
        - 4 = r233 r238 r243 r247 r252 r256 r262 r267 r273 r279
        - 5 = r234 r239 r244 r248 r253 r257 r263 r268 r274 r280
        - 6 = r235 r240 r240 r249 r248 r258 r264 r269 r275 r281
    - {name: r208, page: 8, dice: 2d6, results: "2 = e133; 3 = e135; 4 = e136; 5 = e137; 6 = e139; 7 = e131; 8 = e132; 9 = e134; 10 = e138; 11 = e135; 12 = e035"}
    - {name: r209, page: 8, dice: 2d6, results: "2 = note; 3 = den; 4 = rites; 5 = home; 6 = e129; 7 = cheaper; 8 = cutpurse; 9 = e050; 10 = e016; 11 = guild; 12 = informant"}
    - {name: r209 on 12, page: 8, dice: 1d6, results: "1 = bogus; 2 = e147; 3 = e143; 4 = e144; 5 = e145; 6 = e146"}
    - {name: r210, page: 9, dice: 2d6, results: "2 = Freeman; 3 = Lancer; 4 = mercenaries; 5 = dealer; 6 = guide; 7 = Henchmen; 8 = e163; 9 = r209; 10 = Honest; 11 = Runaway; 12 = Porters"}
    - {name: r211 town, page: 9, dice: 2d6, results: "2 = e062; 3 = e060; 4 = e158; 5 = e153; 6, 7, 8 = refused; 9, 10 = e156; 11 = e154; 12 = e156"}
    - {name: r211 temple, page: 9, dice: 2d6, results: "2 = e063; 3 = e060; 4 = e158; 5 = refused; 6 = e159; 7 = refused; 8 = e155; 9 = e150; 10 = e159; 11+ = e155"}
    - {name: r211 baron, page: 10, dice: 2d6, results: "2 = permanently; 3 = e154; 4 = e149; 5 = e158; 6, 7 = refused; 8 = e153; 9 = e148; 10, 11 = e150; 12 = e151; 13+ = e152"}
    - {name: r211 count, page: 10, dice: 2d6, results: "2 = e061; 3 = e062; 4 = e154; 5 = e153; 6 = e158; 7 = e161; 8 = e148; 9 = e149; 10 = e151; 11+ = e161"}
    - {name: r211 lady, page: 10, dice: 2d6, results: "2 = e060; 3 = e159; 4 = e158; 5 = e149; 6 = e153; 7 = e160; 8 = refused; 9 = e148; 10 = e160; 11 = e154; 12+ = e160"}
    - {name: r212, page: 11, dice: 2d6, results: "2 = e061; 3 = special; 4 = curse; 5 = e060; 6 = r217; 7 = Favourable; 8 = monk; 9 = e147; 10 = r229; 11 = e155; 12, 13 = afternoon; 14+ = crusade"}
    - {name: r212 on 12, page: 11, dice: 1d6, results: "1, 2 = e144; 3, 4 = e145; 5, 6 = e146"}
    - {name: r214, page: 12, dice: 1d6, results: "1, 2, 3, 4 = intact; 5 = unable; 6 = looted"}
    - {name: r215c, page: 12, dice: 1d6, results: "1, 2, 3, 4 = nothing; 5 = e017; 6 = e050"}
    - {name: r218a, page: 13, dice: 1d6, results: "1 = N; 2 = NE; 3 = SE; 4 = S; 5 = SW; 6 = NW"}
    - {name: r219, page: 13, dice: 1d6, results: "1 = N; 2 = NE; 3 = SE; 4 = S; 5 = SW; 6 = NW"}
    - {name: r220c, page: 14, dice: 2d6, results: "-1, 3, 5, 8, 11 = One; 10, 12, 13, 17 = Two; 14 = Three; 16, 18, 19 = Five; 20 = Six"}
    - name: r226
      page: 16
      dice: 1d6
      columns: 1, 2, 4, 5, 7, 10, 12, 15, 21, 25, 30, 50, 60, 70, 100, 110, A, B, C
      rows:
        - 1 = 0 0 2 2 3 6 5 10 15 20+A 23 40 45+A 55 85 80+B e180 e180 e186
        - 2 = 0 1 3 3+A 4 8 9+C 12 18 22 27 45 50+C 60 90 90+C e181 e186 e188
        - 3 = 1 2 4 4 6 9 11+A 14 20 24+A 29 48 55 65 95 100+B e182 e187 e189
        - 4 = 1 2 4 6+A 8 11 12 16 22 26 31 52 60+B 70 100 110+A e183 e188 e191
        - 5 = 2 3 2 7 10 12 15+A 18 24 28+A 33 55 70+A 80 110 130+C e184 e190 e192
        - 6 = 2 4 6 8+A 11 14 20 20 27 30 37 60 80 90 120 150+A e185 e193 e194
    - {name: r227, page: 16, dice: 1d6, results: "1 = needle; 2 = acid; 3 = gas; 4 = Plague; 5 = spikes; 6 = malfunctions"}
    - {name: r230, page: 17, dice: 2d6, results: "2 = e125; 3 = e126; 4 = e018; 5 = e129; 6 = e127; 7 = e128; 8 = r232; 9 = e051; 10 = e094; 11 = e091; 12 = e126"}
    - name: r281
      page: 18
      dice: 1d6
      columns: r231, r232, r233, r234, r235, r236, r237, r238, r239, r240, r241, r242, r243, r244, r245, r246, r247, r248, r249, r250, r251, r252, r253, r254, r255, r256, r257, r258, r259, r260, r261, r262, r263, r264, r265, r266, r267, r268, r269, r270, r271, r272, r273, r274, r275, r276, r277, r278, r279, r280
      rows:
        - 1 = e018 e003 e128 e049 e078 e009 e052 e077 e044 e078 e074 e071 e083 e165 e098 e028 e076 e118 e078 e099 e028 e078 e085 e022 e034 e091 e089 e078 e022 e028 e005 e034 e064 e078 e122 e123 e094 e083 e122 e018 e050 e004 e007 e049 e078 e102 e112 e106 e107 e099
        - 2 = e018 e004 e128 e048 e078 e009 e055 e075 e046 e078 e074 e071 e083 e166 e102 e028 e076 e052 e078 e100 e028 e078 e085 e009 e082 e091 e089 e078 e129 e082 e120 e164 e064 e078 e122 e123 e094 e076 e122 e022 e051 e004 e007 e048 e078 e102 e112 e106 e109 e098
        - 3 = e022 e005 e128 e032 e079 e050 e057 e075 e067 e078 e073 e052 e084 e065 e023 e058 e076 e059 e078 e023 e058 e079 e086 e073 e164 e094 e089 e078 e128 e055 e120 e164 e121 e078 e122 e057 e091 e077 e122 e023 e051 e005 e057 e081 e079 e103 e112 e105 e077 e100
        - 4 = e022 e006 e128 e081 e079 e018 e051 e075 e064 e078 e009 e082 e084 e064 e051 e070 e075 e067 e085 e068 e055 e079 e086 e051 e052 e094 e090 e095 e051 e003 e120 e091 e121 e078 e009 e057 e091 e124 e125 e073 e051 e006 e130 e128 e079 e103 e112 e105 e101 e101
        - 5 = e023 e007 e129 e050 e009 e022 e054 e076 e068 e079 e051 e080 e076 e087 e068 e055 e128 e066 e079 e101 e052 e088 e086 e051 e057 e092 e064 e095 e023 e004 e067 e091 e121 e096 e051 e052 e075 e124 e126 e009 e003 e006 e128 e129 e128 e104 e108 e079 e110 e064
        - 6 = e130 e008 e017 e050 e009 e023 e052 e081 e069 e079 e128 e080 e075 e087 e022 e056 e128 e064 e079 e102 e054 e065 e095 e074 e098 e092 e093 e097 e068 e028 e066 e120 e093 e096 e074 e055 e084 e124 e127 e009 e003 e008 e128 e129 e129 e104 e108 e079 e111 e065
    - {name: r330, page: 21, dice: 2d6, results: "2 or less = r310; 3 = r309; 4 = r308; 5 = r307; 6 = r306; 7 = r305; 8 = r304; 9 = r303; 10 = r302; 11 = r301; 12+ = r300"}
    - {name: r331, page: 21, dice: 1d6, results: "1, 2, 3 = ignore; 4 = r321; 5 = r322; 6 = r323"}
    - {name: r332, page: 21, dice: 1d6, results: "1, 2 = ignore; 3 = r321; 4 = r322; 5 = r323; 6 = r324"}
    - {name: r333, page: 21, dice: 1d6, results: "1, 2, 3, 4 = r325; 5 = r326; 6 = r327"}
    - {name: r337, page: 21, dice: 1d6, results: "1 = r325; 2 = r330; 3 = r340; 4, 5 = r341; 6 = r342"}
    - {name: r339, page: 21, dice: 1d6, results: "1, 2, 3 = r325; 4, 5, 6 = r330"}
    - {name: r340, page: 22, dice: 1d6, results: "1, 2 = personally; 3, 4 = r330; 5, 6 = depart"}
    - {name: r341, page: 22, dice: 2d6, results: "2 = assassin; 3 = r308; 4 = r305; 5 = r331; 6 = r332; 7 = r333; 8 = r338; 9 = r335; 10 = r336; 11 = r340; 12 = r334"}
    - {name: r342, page: 22, dice: 2d6, results: "2 = r309; 3 = r330; 4 = r340; 5 = r306; 6 = r325; 7 = r341; 8 = r333; 9 = r339; 10 = r337; 11 = r338; 12 = r336"}

# These were labelled before Umpire's reading of them was looked at.
- file: republic-of-rome/living-rules-1.07.pdf
  aside: yes
  phases: [Mortality, Revenue, Forum, Population, Senate, Combat, Revolution]
- file: epic-armageddon/rules.html
  aside: yes
  phases: [Strategy, Action, End]
  charts:
    - {name: Critical hits, dice: 1d6, results: "1-5 = normal; 6 = critical"}
- file: air-power/scan-rules.pdf
  aside: yes
  phases: [AAA, SAM, Stalled, Sighting, Decisions, Order of Flight, Flight, Missile, Radar, Ground Unit,
    Aircraft Admin, End of Turn]
- file: panzergruppe-guderian/rules-2024-11-07.pdf
  aside: yes
  charts: *guderian
- file: kesselschlacht/optional-rules-qa-errata.txt
  aside: yes
  charts:
    - {name: Sectors, dice: 1d6, results: "1 = 23; 2 = 21; 3 = 22; 4 = 16; 5 = 8; 6 = 20"}
    - {name: Air units, dice: 2d6, results: "2 = 4FB, 1F; 3 = 5B, 1F; 4 = 1FB, 1F; 5 = adjacent; 6 = 1B, 1F; 7 = 1B, 2FB, 1F; 8 = 1B, 1FB, 1F; 9 = 2B, 2F; 10 = 3B, 2FB; 11 = 5B, 2F; 12 = 3B, 4FB, 6F"}
    - {name: Activations, dice: 1d6, results: "1 or less = No; 2-4 = One; 5 = Two; 6+ = Either"}
    - {name: STAVKA, dice: 1d6, results: "6+ = Army; 4, 5 = Corp; 3 or less = effect"}
