wits: 1
brain: thief
memory: { foe: entity, spot: position }
behavior:
  sequence:
    - pick:
        into: spot
        from: { grid: { around: self, radius: 10, spacing: 1 } }
        where: not in_sight(foe, it) and reachable(it)
        score: [ { of: path_length(it), from: 40, to: 0 } ]
    - move_to: spot
    - wait: 1s
