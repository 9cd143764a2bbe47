wits: 1
scenario: outpost
game: outpost
brains: [ soldier.yaml, sentry.yaml, veteran.yaml, raider.yaml ]
level: outpost.ldtk         # a defender starts at each Post, and the raider at the Camp
seconds: 180
stand_ins:
  sleep: { takes: 5s }
  bandage: { takes: 4s }
