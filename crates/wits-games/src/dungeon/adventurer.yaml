# The scripted player: eats to stay alive, kills to eat, and keeps away from the strong while hurt.
wits: 1
brain: adventurer
extends: creature.yaml

stats: { speed: 3.6 }

memory:
  stamina: 1          # written by the game

derived:
  need: 1 - min(health, stamina)

body: { speed: speed * (0.5 + 0.5 * stamina) }

behavior:
  utility:
    inertia: 0.05
    every: 0.2s
    retry: 2s
    options:
      eat:
        each: food
        score:
          - { of: need, from: 0.1, to: 0.5 }
          - { of: appeal(it), curve: { logarithmic: 30 } }
        do: { use: { behavior: devour, with: { morsel: it } } }
      hunt:
        when: count(prey) > 0
        score:
          - { of: need, from: 0.15, to: 1, weight: 0.5 }
          - { of: health, curve: { logistic: { steepness: 12, midpoint: 0.25 } } }
        do: { use: hunt }
      back_off:
        score:
          of: sum(visible.hostile, max(threat(it), 0))
          from: 0.3
          to: 1
        do:
          steer:
            - { each: visible.hostile, away: it, weight: "max(threat(it), 0)" }
      roam:
        score: 0.1
        do: { wander: { radius: 10, pace: 0.6 } }
