# A wedge files through a gate, and closes ranks after a loss. Try `wits run march.yaml --gif march.gif`.
wits: 1
scenario: march
brains: soldier.yaml
level: gate.txt
seconds: 18
agents:
  - { name: al, brain: soldier, at: [5.5, 6.5] }
  - { name: bo, brain: soldier, at: [3.5, 3.5] }
  - { name: cy, brain: soldier, at: [2.5, 9.5] }
  - { name: di, brain: soldier, at: [4.5, 8.5] }
  - { name: ed, brain: soldier, at: [1.5, 5.5] }
  - { name: fi, brain: soldier, at: [2.5, 1.5] }
  - { name: gus, brain: soldier, at: [1.5, 11.5] }
script:
  - { at: 10.5s, agent: di, despawn: true }
expect:
  - { event: cue, name: arrived, count: 6 }
