# Fetches the gem. Its stats decide whether it jumps or climbs there.
wits: 1
brain: seeker
stats: { spring: 3.4, has_hands: true }
memory: { gem: entity }
body:
  radius: 0.4
  speed: 7
  platformer: { jump_height: spring, gravity: 30, climbs: has_hands }
behavior:
  machine:
    states:
      search:
        do: { move_to: gem }
        transitions: [ { done: success, to: rich }, { done: failure, to: stranded } ]
      rich: {}
      stranded: {}
