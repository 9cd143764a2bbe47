# It has no action of its own.
wits: 1
brain: guest
memory: { boredom: { start: 50, min: 0, max: 100 } }
behavior:
  utility:
    wants: { boredom: { curve: { power: 2 } } }
    offers: all
    options: { idle: { score: 0.1, do: { wait: 1s } } }
