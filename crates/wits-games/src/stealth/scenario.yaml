wits: 1
scenario: stealth
game: stealth
brains: [ guard.yaml, elite.yaml, sneak.yaml ]
level: manor.tmx            # it places the guards, their routes and the sneak
seconds: 120
stand_ins:
  grab: { takes: 0.3s }
  steal: { takes: 1s }
