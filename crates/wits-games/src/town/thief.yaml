# A pickpocket, who passes for a villager except while carrying a stolen purse.
wits: 1
brain: thief

memory:
  haunt: position
  den: position
  jail: position
  mark: entity

derived:
  passerby: nearest(where(visible.friendly, is(it, villager)))
  is_watched: count(visible.hostile) > 0

events:
  arrested: {}

actions:
  pick_pocket: { mark: entity }
  stash: {}

body:
  speed: 3
  avoid: { every: 0.1s }

senses:
  sight: { range: 5 }
  notices: [ hostile, friendly ]
  every: 0.2s
  forget: 1s

behavior:
  machine:
    start: loiter
    transitions:
      - { event: arrested, to: jailed }
    states:
      loiter:
        do:
          repeat:
            do:
              always_succeed:
                move_to:
                  to: random_point(haunt, 18)
                  range: 1
                  pace: 0.6
        transitions:
          - { after: 8s, when: passerby != none and not is_watched, to: stalk, set: { mark: passerby } }

      stalk:
        do:
          sequence:
            - move_to: { to: mark, range: 1 }
            - action: { name: pick_pocket, with: { mark: mark } }
        transitions:
          - { done: success, to: escape }
          - { done: failure, to: loiter }
          - { after: 10s, to: loiter }

      escape:
        do: { sequence: [ { move_to: { to: den, range: 1, pace: 0.9 } }, { action: stash } ] }
        transitions:
          - { done: success, to: loiter }
          - { done: failure, to: escape }

      jailed:
        do: { sequence: [ { move_to: { to: jail, range: 1, pace: 0.5 } }, { wait: 10s } ] }
        transitions: [ { done: any, to: loiter } ]
