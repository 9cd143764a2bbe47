# The scripted player: gives work to whoever has none, and now and then raids the bandits' camp.
wits: 1
brain: captain

params:
  first_raid: 25s
  between_raids: 70s

memory:
  home: entity
  camp: entity
  wants_wood: false
  pick: entity

others: { is_cadet: bool }

derived:
  nearest_free:
    takes: { kind: name }
    is: nearest(where(visible.objects, is(it, kind) and is_free(it)))
  food: nearest_free(berries)
  wood: if(nearest_free(log) != none, nearest_free(log), nearest_free(tree))
  cadet: nearest(where(visible.friendly, it.is_cadet))
  companion: best(where(visible.friendly, not it.is_cadet), -distance(it, camp))

events:
  waiting: { who: entity }

# A right click: the game turns it into the unit's order.
actions:
  point: { unit: entity, target: entity }

body: { speed: 0, radius: 0 }

senses:
  sphere: { range: 17 }
  notices: [ friendly, objects ]
  every: 1s

behavior:
  parallel:
    - jobs:
        reactions:
          - { event: waiting, when: not event.who.is_cadet, job: assign, with: { unit: event.who } }
          - { event: waiting, when: "distance(event.who, home) > 5", job: recall, with: { unit: event.who } }
        kinds:
          assign:
            takes: { unit: entity }
            while: exists(unit)
            do:
              sequence:
                - wait: 0.5s
                - set:
                    pick: if(food == none or (wants_wood and wood != none), wood, food)
                    wants_wood: not wants_wood
                - condition: pick != none
                - action: { name: point, with: { unit: unit, target: pick } }
            then: { job: put_off, done: failure, when: exists(unit), with: { unit: unit } }
          put_off:
            takes: { unit: entity }
            do: { wait: 2s }
            then: { job: assign, with: { unit: unit }, queue: append }
          recall:
            takes: { unit: entity }
            do: { sequence: [ { wait: 1s }, { action: { name: point, with: { unit: unit, target: home } } } ] }
    - sequence:
        - wait: first_raid
        - repeat:
            do:
              sequence:
                - always_succeed:
                    sequence:
                      - action: { name: point, with: { unit: cadet, target: camp } }
                      - action: { name: point, with: { unit: companion, target: camp } }
                - wait: between_raids
