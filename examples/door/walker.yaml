# Walks to its goal, and stays there.
wits: 1
brain: walker
memory: { goal: position }
body: { avoid: true }
behavior:
  sequence:
    - move_to: { to: goal, range: 0.5 }
    - cue: arrived
    - wait: 60min
