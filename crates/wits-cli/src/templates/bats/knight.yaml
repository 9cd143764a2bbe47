# Has the same goal as the bats, but must walk.
wits: 1
brain: knight
memory: { lord: entity }
behavior: { sequence: [ { move_to: { to: lord, range: 1.5 } }, { cue: reports }, { wait: 60min } ] }
