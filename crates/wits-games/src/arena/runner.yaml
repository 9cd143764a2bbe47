# The usual scripted player: runs laps past every enemy, and strikes whatever is open in passing.
wits: 1
brain: runner

memory:
  lap: route
  next_stop: int

others: { open: bool }

derived:
  victim: nearest(where(visible.hostile, it.open))

actions:
  strike: {}

body: { radius: 0.3, speed: 4, acceleration: 40 }

senses:
  sight: { range: 10 }
  notices: [ hostile ]

behaviors:
  fight:
    do:
      repeat:
        do:
          always_succeed:
            sequence:
              - condition: distance(victim) < victim.radius + 1.4
              - action: strike
              - wait: 0.4s

behavior:
  race:
    - use: fight
    - repeat:
        do:
          sequence:
            - always_succeed:
                move_to:
                  to: stop(lap, next_stop)
                  range: 0.5
            - set: { next_stop: next_stop + 1 }
