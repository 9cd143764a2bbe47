# A parent is a child with chores and a later bedtime.
wits: 1
brain: parent
extends: child.yaml
memory:
  boredom: { rate: 0.8 }
  chores: { start: 60, rate: 1 }
params: { bedtime: 22 }
body: { speed: 3.5, radius: 0.42 }
