wits: 1
actions: { play: {} }
kinds:
  piano:
    offers:
      music: { gives: { boredom: { add: -60 } }, do: { action: play } }
