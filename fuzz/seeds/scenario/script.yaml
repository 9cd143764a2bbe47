wits: 1
scenario: s
brains: guard.yaml
level: { file: keep.tmx, materials: { tar: { cost: 2, sight: 0.5 } }, classes: { reeds: tar }, values: { 1: ground } }
tick_rate: 30
relations: { a: { b: neutral } }
routes: { r: [ [1, 1], [2, 3] ] }
agents: [ &bo { name: bo, brain: guard, at: [1, 3], radius: 0.3, faction: a, memory: { route: r } }, { <<: *bo, name: cy } ]
objects: [ { name: log, at: beat, slots: 2, visibility: 1, stats: { weight: 3 } } ]
stand_ins: { shout: { takes: 50ms, result: failure } }
script:
- { at: 0, agent: bo, set: { enemy: log }, teleport: [2, 3], stun: 0.1, noise: 4 }
- { at: 0, agent: cy, event: seen_hostile, with: { who: bo } }
- { at: 0.1, cell: [1, 1], material: wall, agent: log, despawn: true }
- { at: 0.1, brain: guard, set: { pause: 2 } }
expect: [ { agent: bo, event: stun, by: 2, count: 1 } ]
