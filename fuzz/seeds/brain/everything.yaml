wits: 1
brain: all
memory: { coin: false, foe: entity, hunger: { rate: 0.5, max: 1 } }
actions: { work: { at: position } }
shows: [ hunger ]
body: { speed: 2, avoid: true }
behavior:
  parallel:
    children:
      - machine:
          states:
            walk: { do: { move_to: [6.5, 1.5] }, transitions: [ { after: 0.2s, to: rest } ] }
            rest: { do: { cooldown: { for: 1s, do: { wait: 0.1s } } }, transitions: [ { done: any, to: walk } ] }
      - repeat: { do: { utility: { options: { near: { each: visible.all, score: hunger, do: { claim: { target: it, do: { wait: 1 } } } }, idle: { score: 0.01, do: { wait: 0.1 } } } } } }
      - planner:
          goals: { rich: { want: { coin: true } } }
          actions: { earn: { gives: { coin: true }, do: { action: { name: work, with: { at: [1, 2] } } } } }
      - jobs:
          reactions: [ { event: seen_hostile, job: stare, with: { who: event.who } } ]
          kinds: { stare: { takes: { who: entity }, do: { timeout: { after: 2s, do: { wait: 3s } } } } }
