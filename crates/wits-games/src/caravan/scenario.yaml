wits: 1
scenario: caravan
game: caravan
brains: [ unit.yaml, captain.yaml ]
seconds: 300                # with no `level`, the game draws a valley from the seed
stand_ins:
  harvest: { takes: 3s }
  chop: { takes: 4s }
  pick_up: { takes: 0.6s }
  unload: { takes: 0.8s }
  strike: { takes: 1s }
  war_cry: { takes: 0.8s }
  sit: { result: never }
