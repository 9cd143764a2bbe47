# A person says what it wants, and names no furniture. All that it does comes from offers.
wits: 1
brain: child
memory:                          # each from 0, content, to 100
  hunger:     { random: [45, 70], rate: 0.9, min: 0, max: 100 }
  bladder:    { random: [70, 90], rate: 0.8, min: 0, max: 100 }
  dirt:       { random: [20, 50], rate: 0.3, min: 0, max: 100 }
  boredom:    { random: [0, 40], rate: 1.4, min: 0, max: 100 }
  loneliness: { random: [0, 40], rate: 0.9, min: 0, max: 100 }
  tiredness:  { rate: 0.6, min: 0, max: 100 }
  chores:     { min: 0, max: 100 }
params: { bedtime: 20.5, living_room: [18, 10.5] }
derived: { is_late: hour >= bedtime or hour < 5 }
body: { speed: 4, radius: 0.35, avoid: true }
behavior:
  utility:
    wants:
      hunger:     { curve: { power: 2 } }
      bladder:    { curve: { power: 3 }, weight: 3 }
      dirt:       { curve: { power: 2 } }
      boredom:    { weight: 0.5 }
      loneliness: { curve: logarithmic, weight: 0.6 }
      tiredness:  { weight: "if(is_late, 2, 0)" }
      chores:     {}
    offers: all
    options:
      stroll: { score: 0.1, do: { wander: { around: living_room, radius: 2, pace: 0.6 } } }
