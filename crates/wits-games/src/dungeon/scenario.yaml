wits: 1
scenario: dungeon
game: dungeon
brains: [ creature.yaml, adventurer.yaml ]
seconds: 120
stand_ins:
  attack: { takes: 0.5s }
  eat: { takes: 1s }

settings:
  # A species. `meat` and `plants` are the chance that each portion of its body drops one.
  taxonomies:
    wolf:     { diet: carnivore, meat: 0.8, plants: 0 }
    ghoul:    { diet: carnivore, meat: 0.5, plants: 0.2 }
    snapvine: { diet: carnivore, meat: 0,   plants: 0.9 }
    beetle:   { diet: herbivore, meat: 0.6, plants: 0.3 }
    mossback: { diet: herbivore, meat: 0.6, plants: 0.6 }
    dryad:    { diet: herbivore, meat: 0.2, plants: 0.8 }
    goblin:   { diet: omnivore,  meat: 0.7, plants: 0.2 }
    myconid:  { diet: omnivore,  meat: 0,   plants: 0.9 }
    ogre:     { diet: omnivore,  meat: 0.9, plants: 0 }

  # A body. The two rates are how far each drive rises in a second, on its way from 0 to 1.
  archetypes:
    small_beast:
      { health: 30, attack: 6, hunger_rate: 0.024, aggression_rate: 0.005,
        speed: 3.2, radius: 0.28, portions: 2, spawns_as: [ wolf, beetle, snapvine ] }
    large_beast:
      { health: 70, attack: 10, hunger_rate: 0.028, aggression_rate: 0.004,
        speed: 2.4, radius: 0.48, portions: 4, spawns_as: [ wolf, mossback ] }
    small_humanoid:
      { health: 35, attack: 7, hunger_rate: 0.022, aggression_rate: 0.007,
        speed: 2.9, radius: 0.3, portions: 2, spawns_as: [ goblin, myconid, dryad ] }
    large_humanoid:
      { health: 80, attack: 12, hunger_rate: 0.028, aggression_rate: 0.006,
        speed: 2.2, radius: 0.46, portions: 4, spawns_as: [ ogre, ghoul, dryad ] }
