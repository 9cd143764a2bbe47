# What each kind of thing offers. Places are [forward, right] from the object.
wits: 1
actions: { cook: {}, eat: {}, wash: {}, flush: {}, play: {}, watch: {}, water: {}, speak: {}, meow: {} }
kinds:
  bathroom:
    slots: { inside: [0, 0] }                    # one at a time
    line: { from: [3.9, 1.8], step: [0, 1.6] }   # along the hall
    offers:
      toilet:
        wait: true
        gives: { bladder: 0 }
        do: { sequence: [ { action: flush }, &leave { move_to: { to: "offset(it, [3.8, -0.5])", range: 0.6 } } ] }
      shower:
        wait: true
        when: dirt > 40
        gives: { dirt: 0, bladder: 0 }
        do: { sequence: [ { action: wash }, *leave ] }

  table:
    state: { meals: 0 }
    slots: { north: [0, -1.2], south: [0, 1.2], west: [-1.2, 0], east: [1.2, 0] }
    offers:
      eat:
        when: it.meals > 0
        gives: { hunger: { add: -80 } }
        do: { sequence: [ { set: { it.meals: it.meals - 1 } }, { action: eat } ] }

  stove:
    slots: { front: [1, 0] }
    offers:
      cook:
        when: count(where(all(table), it.meals <= 0)) > 0 and hour < 20
        gives: { chores: { add: -70 } }
        do:
          sequence:
            - action: cook
            - use: { behavior: serve, with: { table: "best(all(table), -it.meals)" } }

  fridge:
    slots: { door: [1, 0] }
    offers:
      snack: { when: hunger > 75, gives: { hunger: { add: -25 } }, do: { wait: 2s } }

  plant:
    offers:
      water: { when: chores > 80, gives: { chores: { add: -25 } }, do: { action: water } }

  piano:
    slots: { stool: [1.1, 0] }
    offers:
      play: { when: hour > 9 and hour < 21, gives: { boredom: { add: -70 } }, do: { action: play } }

  sofa:
    slots: { left: { at: [0, -0.9], face: [3, 0] }, right: { at: [0, 0.9], face: [3, 0] } }
    offers:
      tv: { gives: { boredom: { add: -45 } }, do: { action: watch } }
      nap: { gives: { has_napped: true }, do: { wait: 20s } }

  toys:
    slots: 2
    offers:
      play: { for: child, gives: { boredom: { add: -55 }, dirt: { add: 10 } }, do: { action: play } }

  bed:
    slots: { middle: [0, 0] }
    offers:
      sleep: &sleep
        for: child
        gives: { tiredness: 0 }
        do: { wait_for: hour >= 6 and hour < 12 }

  double_bed:
    slots: { left: { at: [0, -0.6], face: [3, -0.6] }, right: { at: [0, 0.6], face: [3, 0.6] } }
    offers:
      sleep: { <<: *sleep, for: parent }

  bowl:
    offers:
      beg: { gives: { has_begged: true }, do: { action: meow } }
      eat: { needs: { has_begged: true }, gives: { appetite: 0, has_begged: false }, do: { action: eat } }

  # People offer things too.
  child: &person
    offers:
      talk: { together: true, when: loneliness > 35, gives: { loneliness: 0 }, do: { action: speak } }
  parent: *person

behaviors:
  serve:
    takes: { table: entity }
    do: { sequence: [ { move_to: { to: table, range: 2 } }, { set: { table.meals: table.meals + 4 } } ] }
