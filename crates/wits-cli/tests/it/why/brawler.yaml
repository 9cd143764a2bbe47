wits: 1
brain: brawler
memory: { health: 80 }
derived: { hurt: health < 30 }
actions: { taunt: {}, punch: {} }
behavior:
  selector:
    - { name: flee, sequence: [ { condition: hurt }, { move_to: [7.5, 2.5] } ] }
    - move_to: [3.5, 1.5]
    - timeout: { after: 3s, do: { action: punch } }
