wits: 1
brain: worker
events: { order: {} }
actions: { work: {} }
body: { speed: 1 }
behavior:
  jobs:
    reactions:
      - { event: order, job: dig, with: { spot: [1.5, 2.5] }, queue: append }
    kinds:
      dig:
        takes: { spot: position }
        needs: [ { condition: distance(spot) < 1, else: { job: go, with: { to: spot } } } ]
        do: { action: work }
      go:
        takes: { to: position }
        do: { move_to: to }
