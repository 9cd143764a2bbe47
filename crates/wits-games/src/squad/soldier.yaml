# A soldier has a state for each of the captain's orders, and chooses for itself where to stand.
wits: 1
brain: soldier
import: [ fighter.yaml ]
memory: { spot: position, beat: route, next: int, in_cover: false }
shared: { order: name, foe: entity, threat: position }
influence: { searched: { combine: max, half_life: 60s } }
senses: { sight: { range: 12, cone: 140 }, hearing: { range: 14 }, share: 0.5s, notices: [ hostile ] }
body:
  speed: 3.5
  avoid: true
  stamps: [ { layer: searched, in_sight: true, radius: 10, falloff: 0, strength: "if(group.order == search, 1, 0)" } ]
derived: { target: last_sensed(group.foe), home: nearest(all(base)) }
behavior:
  machine:
    transitions:                     # the first that holds
      - { when: health <= 0, to: down }
      - { event: take_cover, to: fight }
      - { when: group.order == fall_back, to: fall_back }
      - { when: group.order == fight and role == flanker, to: flank }
      - { when: group.order == fight, to: fight }
      - { when: group.order == search, to: search }
      - { when: true, to: patrol }
    states:
      patrol: { do: { sequence: [ { join: squad }, { parallel: { children: [ { use: patrol }, { use: call_out } ] } } ] } }
      search: { do: { parallel: { children: [ { use: search }, { use: call_out } ] } }, on_exit: &let_go { set: { spot: none } } }
      fight: { do: { use: fight }, on_exit: *let_go }
      flank: { cue: flanking, do: { selector: [ { use: flank }, { use: fight } ] }, on_exit: *let_go }
      fall_back: { cue: fall_back, do: { sequence: [ { take_role: none }, { use: fall_back } ] }, on_exit: *let_go }
      down: { do: { leave: {} } }
behaviors:
  call_out: { do: { sequence: [ { wait_for: { event: seen_hostile } }, { cue: contact } ] } }
  fire: { do: { use: { behavior: burst, with: { target: target } } } }
  suppress:                          # two fire at a time, and the others wait their turn
    do: { repeat: { do: { claim: { target: group.foe, slot: fire, limit: 2, wait: true, do: { use: fire } } } } }
  patrol:
    do:
      formation:
        shape: wedge
        do: { repeat: { do: { sequence: [ { move_to: { to: "stop(beat, next)", pace: 0.6 } }, { set: { next: next + 1 } } ] } } }
  fight:
    do:
      selector:
        - pick:
            into: spot
            from: { cover: { around: group.threat, radius: 11.5, against: group.threat, height: low } }
            where: in_sight(it, group.threat) and distance(it, group.threat) > 4
            score: -path_length(it)
            claim: true
            do:
              machine:
                states:
                  take_cover: { do: { move_to: spot }, transitions: [ { done: any, to: suppress } ] }
                  suppress: { do: { use: suppress } }
        - sequence: [ { move_to: { to: group.threat, range: 8, in_sight: true } }, { use: suppress } ]
  flank:                             # a place that is farther from here than he is lies at his side, or behind him
    do:
      pick:
        into: spot
        from: { ring: { around: group.threat, radius: 5, count: 24 } }
        where: in_sight(it, group.threat) and distance(it) > distance(group.threat) + 1
        score: -path_length(it)
        claim: true
        do: { sequence: [ { move_to: { to: spot, pace: 1.3 } }, { repeat: { do: { use: fire } } } ] }
  search:                            # the claim keeps the others from searching the same place
    do:
      repeat:
        do:
          selector:
            - pick:
                into: spot
                from: { grid: { radius: 40, spacing: 2 } }
                where: influence(searched, it) < 0.3
                score: -path_length(it)
                do: { claim: { target: spot, radius: 6, do: { use: look } } }
            - wait: 1s
  look:                              # sight does not reach into a thicket, so it stamps the spot itself
    do:
      sequence:
        - move_to: { to: spot, range: 4, in_sight: true }
        - face: spot
        - stamp: { layer: searched, at: spot, radius: 2, falloff: 0 }
        - wait: 0.2s
  fall_back:
    do:
      pick:
        into: spot
        from: { cover: { around: home, radius: 4, against: target, height: low } }
        score: -distance(it, home)
        claim: true
        do:
          sequence:
            - move_to: { to: spot, pace: 1.3 }
            - face: target
            - repeat: { do: { sequence: [ { wait_for: sees(group.foe) }, { use: fire } ] } }
