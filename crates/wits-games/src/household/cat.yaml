# The cat plans. To eat from an empty bowl it must first beg, which no line here says.
wits: 1
brain: cat
memory:
  appetite: { random: [20, 50], rate: 1, min: 0, max: 100 }
  has_begged: false
  has_napped: false
body: { speed: 4, radius: 0.22, avoid: true }
behavior:
  planner:
    offers: all
    goals:
      fed: { priority: 1, want: { appetite: { below: 70 } } }
      rested: { want: { has_napped: true }, reset: { has_napped: false } }
