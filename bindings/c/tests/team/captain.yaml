# A group's brain, which answers an alarm with a request.
wits: 1
brain: captain
memory: { ammo: { type: int, start: 30 }, rally: position }
events: { alarm: { at: position } }
actions: { signal: { to: entity, at: position } }
behavior:
  sequence:
    - wait_for: { event: alarm, set: { rally: event.at } }
    - action: { name: signal, with: { to: leader, at: rally } }
