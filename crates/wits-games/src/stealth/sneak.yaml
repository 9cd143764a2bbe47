# The scripted player: robs each stop of a route, creeps near guards, and runs when chased.
wits: 1
brain: sneak

params: { top_speed: 2.8 }

memory:
  route: route
  next_stop: int

others: { alarmed: bool }

derived:
  pursuer: nearest(where(visible.hostile, it.alarmed))
  is_guard_near: distance(nearest(visible.hostile)) < 6

actions:
  steal: {}

body: { radius: 0.3, speed: top_speed, acceleration: 30 }

senses:
  sight: { range: 10 }
  notices: [ hostile ]

behaviors:
  go_to_stop:
    do:
      always_succeed:
        move_to: stop(route, next_stop)
  rob:
    do:
      repeat:
        do:
          sequence:
            - use: go_to_stop
            - action: steal
            - set: { next_stop: next_stop + 1 }

behavior:
  machine:
    start: walk
    transitions:
      - { when: pursuer != none, to: run }
    states:
      walk:
        do: { use: rob }
        transitions: [ { when: is_guard_near, to: creep } ]
      creep:
        params: { top_speed: 1.3 }
        do: { use: rob }
        transitions: [ { when: not is_guard_near, after: 2s, to: walk } ]
      run:
        params: { top_speed: 5 }
        do:
          repeat:
            do:
              sequence:
                - set: { next_stop: next_stop + 1 }
                - use: go_to_stop
        transitions: [ { when: pursuer == none, after: 3s, to: creep } ]
