# Goes to the chest. The keeper and the thief share this brain, and differ only in `has_key`.
wits: 1
brain: visitor

stats: { has_key: false }       # the keeper's node in tower.gltf sets it
memory: { goal: position }

actions:
  open_chest: {}

body:
  speed: 3
  costs: { door: has_key }      # `door` is solid, and opens to those for whom this is true

behavior:
  machine:
    start: climbing
    states:
      climbing:
        do:
          sequence:
            - move_to: { to: goal, range: 1.2 }
            - action: open_chest
        transitions:
          - { done: success, to: resting }
      resting: {}
