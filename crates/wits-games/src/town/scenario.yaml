wits: 1
scenario: town
game: town                  # it generates the level and the people: `--agents N` sets how many
brains: [ villager.yaml, guard.yaml, thief.yaml ]
seconds: 120
stand_ins:
  reap: { takes: 2s }
  grind: { takes: 2s }
  deliver: { takes: 1s }
  buy_bread: { takes: 1s }
  pick_berries: { takes: 4s }
  eat: { takes: 2s }
  draw_water: { takes: 2s }
  drink: { takes: 1.5s }
  sing: { takes: 3s }
  sleep: { takes: 12s }
  shout: { takes: 0.8s }
  pick_pocket: { takes: 0.2s }
  stash: { takes: 2s }
  arrest: { takes: 0.1s }
