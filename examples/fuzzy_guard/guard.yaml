# A guard that decides by fuzzy rules. Each factor is a fuzzy set: how true a word is, from 0 to 1.
# `minimum` is "and", `maximum` is "or", and the truest rule wins.
wits: 1
brain: guard

memory:
  health: 100

derived:
  intruder: nearest(visible.hostile)

actions:
  shoot: { target: entity }
  challenge: {}

senses:
  sight: { range: 20 }

behavior:
  utility:
    inertia: 0.05
    factors:
      near:     { score: { of: distance(intruder), from: 10, to: 4 } }
      midway:   { score: { of: distance(intruder), to: 20, curve: { points: [ [0.2, 0], [0.5, 1], [0.9, 0] ] } } }
      far:      { score: { of: distance(intruder), from: 10, to: 18 } }
      healthy:  { score: { of: health, from: 20, to: 70 } }
      wounded:  1 - healthy
      noticed:  { combine: maximum, score: [ near, midway ] }
    options:
      fight:                                  # near and healthy
        combine: minimum
        score: [ near, healthy ]
        do: { action: { name: shoot, with: { target: intruder } } }
      warn:                                   # midway and healthy
        combine: minimum
        score: [ midway, healthy ]
        do: { action: challenge }
      retreat:                                # (near or midway) and wounded
        combine: minimum
        score: [ noticed, wounded ]
        do: { flee: { from: intruder, range: 30, pace: 0.5 + wounded } }
      watch:                                  # far
        score: far
        do: { wait: 5s }
