# What the game's rules read and write on everyone who fights.
wits: 1
stats: { damage: 2.5 }
memory:
  health: { start: 100, min: 0, max: 100 }
  pressure: { rate: -0.5, min: 0, max: 1 }     # each shot at it adds to this, and spoils its aim
  heat: { rate: -1, min: 0 }                   # 1 after each shot of its own
shows: [ health ]
actions: { shoot: { at: position } }
behaviors:
  burst:
    takes: { target: position }
    do:
      sequence:
        - face: target
        - repeat: { times: 3, do: { action: { name: shoot, with: { at: target } } } }
