# Walks a round on the roof.
wits: 1
brain: sentry

memory: { route: route, next_stop: int }

body: { speed: 1.5 }
senses:
  sight: { range: 20, cone: 140 }
  notices: [ neutral ]

behavior:
  repeat:
    do:
      sequence:
        - move_to: stop(route, next_stop)
        - wait: 1s
        - set: { next_stop: next_stop + 1 }
