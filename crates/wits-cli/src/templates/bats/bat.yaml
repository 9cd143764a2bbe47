# Flies to its prey, bites, and makes off.
wits: 1
brain: bat
memory: { prey: entity, roost: position }
actions: { bite: {} }
body: { speed: 4, radius: 0.25, avoid: true, flight: { altitude: 2 } }
behavior:
  machine:
    states:
      hunt:
        do: { sequence: [ { move_to: { to: prey, range: 0.9 } }, { action: bite } ] }
        transitions: [ { done: success, to: escape } ]
      escape:
        do: { flee: { from: prey, range: 4 } }
        transitions: [ { done: any, to: home } ]
      home:
        do: { move_to: roost }
        transitions: [ { done: success, to: asleep } ]
      asleep: {}
