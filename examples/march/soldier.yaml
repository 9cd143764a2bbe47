wits: 1
brain: soldier
body: { speed: 3, avoid: true }
behavior:
  sequence:
    - join: squad
    - formation: { shape: wedge, to: [39.5, 6.5] }
    - cue: arrived
    - wait: 60s
