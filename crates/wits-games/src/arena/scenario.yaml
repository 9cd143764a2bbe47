wits: 1
scenario: arena
game: arena
brains: [ grunt.yaml, charger.yaml, hunter.yaml, dragon.yaml, runner.yaml, dodger.yaml ]
level: pit.txt              # it places the enemies, the start and the player's lap
seconds: 120
stand_ins:
  ram: { result: never }    # the game answers it on contact
  swing: { takes: 0.5s }
  bite: { takes: 0.4s }
  sweep: { takes: 0.8s }
  spit: { takes: 0.6s }
  strike: { takes: 0.15s }
