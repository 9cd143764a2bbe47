# The body, senses and weapons that all four brains share. Alone, it stands still.
wits: 1
brain: fighter

params: { top_speed: 3.6, sight_range: 9, sight_cone: 140 }

stats: { full_health: 100 }

memory:
  # The game writes these.
  home: position
  route: route
  health: 100
  energy: { start: 1, min: 0, max: 1, rate: 0.1 }
  reload: { min: 0, rate: -1 }          # seconds until it can attack again
  aiming_at: entity                     # whom its attack is winding up against
  # The brain's own.
  next_stop: int

derived:
  enemy: nearest(known.hostile)
  enemy_dead: enemy != none and enemy.health <= 0
  enemy_visible: sees(enemy) and not enemy_dead
  attack_sighted: sees(enemy) and enemy.aiming_at == self
  has_energy: energy >= 0.4
  cooldown: reload > 0
  hurt: health < 0.45 * full_health

shows: [ health, aiming_at ]

events:
  hit: { by: entity }

actions:
  light_attack: { target: entity }
  heavy_attack: { target: entity }
  ranged_attack: { target: entity }
  dodge: { from: entity, left: bool }
  bandage: {}
  sleep: {}

body: { radius: 0.35, speed: top_speed, acceleration: 24, turn_rate: 540 }

senses:
  notices: [ hostile ]
  sight: { range: sight_range, cone: sight_cone }
  hearing: { range: 10 }
  forget: 6s

behaviors:
  facing_enemy:
    do: { face: { toward: enemy, keep: true } }
  jab:
    do: { race: [ { action: { name: light_attack, with: { target: enemy } } }, { use: facing_enemy } ] }
  smash:
    do: { race: [ { action: { name: heavy_attack, with: { target: enemy } } }, { use: facing_enemy } ] }
  shoot:
    do: { race: [ { action: { name: ranged_attack, with: { target: enemy } } }, { use: facing_enemy } ] }
  sidestep:
    do:
      race:
        - action: { name: dodge, with: { from: enemy, left: chance(0.5) } }
        - use: facing_enemy
  recover:
    do: { race: [ { wait: reload }, { use: facing_enemy } ] }
  look_around:
    do:
      repeat:
        times: 3
        do:
          sequence:
            - face: random_point(self, 4)
            - wait: 0.4s
  walk_the_beat:
    do:
      sequence:
        - always_succeed:
            move_to:
              to: stop(route, next_stop)
              range: 0.4
              pace: 0.6
        - set: { next_stop: next_stop + 1 }
        - use: look_around

behavior: { wait: 1s }
