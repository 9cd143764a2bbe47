# Fifty pass a door one cell wide, half from each side.
wits: 1
scenario: door
brains: [ walker.yaml ]
level: rooms.txt
seconds: 30
expect:
  - { event: cue, name: arrived, count: 50 }
  - { event: move_failed, never: true }
agents:
  - { brain: walker, kind: eastbound, at: [11.0, 5.1], memory: { goal: [29.0, 2.1] } }
  - { brain: walker, kind: eastbound, at: [11.0, 6.3], memory: { goal: [29.0, 3.3] } }
  - { brain: walker, kind: eastbound, at: [11.0, 7.5], memory: { goal: [29.0, 4.5] } }
  - { brain: walker, kind: eastbound, at: [11.0, 8.7], memory: { goal: [29.0, 5.7] } }
  - { brain: walker, kind: eastbound, at: [11.0, 9.9], memory: { goal: [29.0, 6.9] } }
  - { brain: walker, kind: eastbound, at: [9.8, 5.1], memory: { goal: [29.0, 8.1] } }
  - { brain: walker, kind: eastbound, at: [9.8, 6.3], memory: { goal: [29.0, 9.3] } }
  - { brain: walker, kind: eastbound, at: [9.8, 7.5], memory: { goal: [29.0, 10.5] } }
  - { brain: walker, kind: eastbound, at: [9.8, 8.7], memory: { goal: [29.0, 11.7] } }
  - { brain: walker, kind: eastbound, at: [9.8, 9.9], memory: { goal: [29.0, 12.9] } }
  - { brain: walker, kind: eastbound, at: [8.6, 5.1], memory: { goal: [27.7, 2.1] } }
  - { brain: walker, kind: eastbound, at: [8.6, 6.3], memory: { goal: [27.7, 3.3] } }
  - { brain: walker, kind: eastbound, at: [8.6, 7.5], memory: { goal: [27.7, 4.5] } }
  - { brain: walker, kind: eastbound, at: [8.6, 8.7], memory: { goal: [27.7, 5.7] } }
  - { brain: walker, kind: eastbound, at: [8.6, 9.9], memory: { goal: [27.7, 6.9] } }
  - { brain: walker, kind: eastbound, at: [7.4, 5.1], memory: { goal: [27.7, 8.1] } }
  - { brain: walker, kind: eastbound, at: [7.4, 6.3], memory: { goal: [27.7, 9.3] } }
  - { brain: walker, kind: eastbound, at: [7.4, 7.5], memory: { goal: [27.7, 10.5] } }
  - { brain: walker, kind: eastbound, at: [7.4, 8.7], memory: { goal: [27.7, 11.7] } }
  - { brain: walker, kind: eastbound, at: [7.4, 9.9], memory: { goal: [27.7, 12.9] } }
  - { brain: walker, kind: eastbound, at: [6.2, 5.1], memory: { goal: [26.4, 2.1] } }
  - { brain: walker, kind: eastbound, at: [6.2, 6.3], memory: { goal: [26.4, 3.3] } }
  - { brain: walker, kind: eastbound, at: [6.2, 7.5], memory: { goal: [26.4, 4.5] } }
  - { brain: walker, kind: eastbound, at: [6.2, 8.7], memory: { goal: [26.4, 5.7] } }
  - { brain: walker, kind: eastbound, at: [6.2, 9.9], memory: { goal: [26.4, 6.9] } }
  - { brain: walker, kind: westbound, at: [20.0, 5.1], memory: { goal: [2.0, 2.1] } }
  - { brain: walker, kind: westbound, at: [20.0, 6.3], memory: { goal: [2.0, 3.3] } }
  - { brain: walker, kind: westbound, at: [20.0, 7.5], memory: { goal: [2.0, 4.5] } }
  - { brain: walker, kind: westbound, at: [20.0, 8.7], memory: { goal: [2.0, 5.7] } }
  - { brain: walker, kind: westbound, at: [20.0, 9.9], memory: { goal: [2.0, 6.9] } }
  - { brain: walker, kind: westbound, at: [21.2, 5.1], memory: { goal: [2.0, 8.1] } }
  - { brain: walker, kind: westbound, at: [21.2, 6.3], memory: { goal: [2.0, 9.3] } }
  - { brain: walker, kind: westbound, at: [21.2, 7.5], memory: { goal: [2.0, 10.5] } }
  - { brain: walker, kind: westbound, at: [21.2, 8.7], memory: { goal: [2.0, 11.7] } }
  - { brain: walker, kind: westbound, at: [21.2, 9.9], memory: { goal: [2.0, 12.9] } }
  - { brain: walker, kind: westbound, at: [22.4, 5.1], memory: { goal: [3.3, 2.1] } }
  - { brain: walker, kind: westbound, at: [22.4, 6.3], memory: { goal: [3.3, 3.3] } }
  - { brain: walker, kind: westbound, at: [22.4, 7.5], memory: { goal: [3.3, 4.5] } }
  - { brain: walker, kind: westbound, at: [22.4, 8.7], memory: { goal: [3.3, 5.7] } }
  - { brain: walker, kind: westbound, at: [22.4, 9.9], memory: { goal: [3.3, 6.9] } }
  - { brain: walker, kind: westbound, at: [23.6, 5.1], memory: { goal: [3.3, 8.1] } }
  - { brain: walker, kind: westbound, at: [23.6, 6.3], memory: { goal: [3.3, 9.3] } }
  - { brain: walker, kind: westbound, at: [23.6, 7.5], memory: { goal: [3.3, 10.5] } }
  - { brain: walker, kind: westbound, at: [23.6, 8.7], memory: { goal: [3.3, 11.7] } }
  - { brain: walker, kind: westbound, at: [23.6, 9.9], memory: { goal: [3.3, 12.9] } }
  - { brain: walker, kind: westbound, at: [24.8, 5.1], memory: { goal: [4.6, 2.1] } }
  - { brain: walker, kind: westbound, at: [24.8, 6.3], memory: { goal: [4.6, 3.3] } }
  - { brain: walker, kind: westbound, at: [24.8, 7.5], memory: { goal: [4.6, 4.5] } }
  - { brain: walker, kind: westbound, at: [24.8, 8.7], memory: { goal: [4.6, 5.7] } }
  - { brain: walker, kind: westbound, at: [24.8, 9.9], memory: { goal: [4.6, 6.9] } }
