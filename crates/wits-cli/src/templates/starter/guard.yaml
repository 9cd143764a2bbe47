# A brain. `wits check guard.yaml` validates it, and `wits graph guard.yaml` draws it.
wits: 1
brain: guard

params: { pause: 1s }           # shared by all agents on this brain
stats: { vision: 0.5 }          # each agent's own
memory:                         # written while running
  route: route
  next_stop: int

actions:                        # what the game carries out
  shout: {}
  attack: { target: entity }

body: { speed: 3, turn_rate: 360 }
senses:
  sight: { range: 4 + 8 * vision, cone: 120 }

behavior:
  machine:
    start: patrol
    states:
      patrol:
        do:
          repeat:
            do:
              sequence:
                - move_to: stop(route, next_stop)
                - wait: pause
                - set: { next_stop: next_stop + 1 }
        transitions:
          # The event `seen_hostile` would miss an enemy who came into sight during a fight.
          - { when: count(visible.hostile) > 0, to: fight }
      fight:
        do:
          sequence:
            - action: shout
            - utility:                  # goes for the nearest enemy
                retry: 10s              # one who is out of reach gives way to the next
                options:
                  attack:
                    each: visible.hostile
                    score: 1 / (1 + distance(it))
                    do:
                      sequence:
                        - move_to: { to: it, range: 1 }
                        - action: { name: attack, with: { target: it } }
        transitions:
          - { done: any, after: 2s, to: patrol }
