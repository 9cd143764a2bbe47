# The squad's own brain. It has no body: it knows what the soldiers tell it, and gives orders and roles.
wits: 1
brain: captain
memory:
  order: { values: [ patrol, fight, search, fall_back ], start: patrol }
  foe: entity
  threat: position                   # the place that the soldiers take cover from
  alerted: false
others: { health: number }
senses: { forget: 60s }
derived:
  strength: count(members)
  contact: nearest(known.hostile)
  in_contact: age(contact) < 2.5s
  has_him: in_contact and order == fight and distance(threat, last_sensed(foe)) < 3
  fittest: best(members, it.health)
behavior:
  htn:
    root: lead
    tasks:
      lead:
        methods:
          - { name: beaten, needs: { strength: { at_most: 2 } }, do: fall_back }
          - { name: fight, needs: { in_contact: true }, do: [ pin_down, attack ] }
          - { name: hunt, needs: { alerted: true }, do: search }
          - { name: routine, do: patrol }
      pin_down:
        methods:
          - { name: already, needs: { has_him: true } }
          - { name: anew, do: take_cover }
      attack:
        methods:
          - { name: go_round, when: fittest.health > 50, do: { task: flank, with: { who: fittest } } }
          - { name: stand_off, do: hold }

      patrol: { do: { sequence: [ { set: { order: patrol } }, { wait: 1s }, { clear_layer: searched }, { wait: 60s } ] } }
      take_cover:
        gives: { has_him: true }
        do:
          sequence:
            - set: { order: fight, alerted: true, foe: contact, threat: last_sensed(contact) }
            - send: { event: take_cover, to: members }
            - race: [ { wait: 3s }, { wait_for: not has_him } ]
      flank:
        takes: { who: entity }
        needs: { has_him: true }
        do:
          sequence:
            - give_role: { to: who, role: flanker }
            - wait_for: not has_him or who.role != flanker
            - give_role: { to: who, role: none }
      hold: { needs: { has_him: true }, do: { wait_for: not has_him } }
      search:
        gives: { alerted: false }
        do: { sequence: [ { clear_layer: searched }, { set: { order: search } }, { wait: 15s } ] }
      fall_back: { do: { sequence: [ { set: { order: fall_back } }, { wait_for: strength > 2 } ] } }
