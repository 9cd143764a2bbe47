# The least that can fight: it moves and acts on what is in its cone, and remembers nothing.
wits: 1
brain: sentry
extends: fighter.yaml

params: { range: 7 }

derived:
  # A ray along its facing meets the enemy's body, with no wall between.
  ray_hits: enemy_visible and angle(enemy) < 90 and distance(enemy) * sin(angle(enemy)) < enemy.radius

behavior:
  reactive_selector:
    - while:
        condition: enemy_visible
        do:
          repeat:
            do:
              selector:
                - sequence:
                    - condition: distance(enemy) > range
                    - move_to: { to: enemy, range: range - 0.5 }
                - sequence:
                    - condition: ray_hits
                    - use: shoot
                    - use: recover
                - face: enemy
    - use: walk_the_beat
