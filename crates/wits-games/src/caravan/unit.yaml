# Workers, the cadet and bandits. Only their stats and their orders differ.
wits: 1
brain: unit

params:
  walk_speed: 3
  cry_rest: 20s

stats:
  is_cadet: false
  is_bandit: false
  power: 4
  most_health: 40

memory:
  # The game writes these.
  health: 40
  cargo_food: int
  cargo_wood: int
  home: entity              # the caravan, or a bandit's campfire
  captain: entity           # whom it tells that it has nothing to do
  # The unit writes these.
  trade: name               # food, wood or none
  source: entity            # the bush, tree or log that it works on
  site: position            # where it last worked
  shunned: entity           # a source that it could not get
  until_cry: { start: 0, rate: -1, min: 0 }

shows: [ is_cadet ]
others: { is_falling: bool }

derived:
  is_laden: cargo_food + cargo_wood > 0
  enemy: nearest(where(visible.hostile, exists(it)))
  is_usable:
    takes: { thing: entity }
    is: thing != shunned and is_free(thing) and not thing.is_falling
  nearest_free:
    takes: { kind: name }
    is: nearest(where(visible.objects, is(it, kind) and is_usable(it)))
  nearest_wood: if(nearest_free(log) != none, nearest_free(log), nearest_free(tree))
  trade_of:
    takes: { thing: entity }
    is: if(is(thing, berries), 'food', if(is(thing, tree) or is(thing, log), 'wood', none))

events:
  move: { to: position }
  order: { target: entity }
  then_move: { to: position }
  then_order: { target: entity }
  recall: {}
  cry: {}
  hit: { by: entity }
  taunted: { by: entity }
  waiting: { who: entity }

actions:
  harvest: { target: entity }
  chop: { target: entity }
  pick_up: { target: entity }
  unload: { target: entity }
  strike: { target: entity }
  war_cry: {}
  sit: {}

body:
  radius: 0.35
  avoid: true
  speed: walk_speed * if(has_effect(bleeding), 0.7, 1)

senses:
  sphere: { range: 8 }
  every: 0.25s
  forget: 0s

behavior:
  jobs:
    start: muster
    idle: { send: { event: waiting, to: captain, with: { who: self } } }

    reactions:
      - { event: move, job: walk, with: { to: event.to }, queue: replace, priority: 3 }
      - { event: order, job: obey, with: { target: event.target }, queue: replace, priority: 3 }
      - { event: then_move, job: walk, with: { to: event.to }, queue: append }
      - { event: then_order, job: obey, with: { target: event.target }, queue: append }
      - { event: recall, job: come_home, queue: replace, priority: 3 }
      - { event: cry, when: is_cadet and until_cry == 0, job: rally, queue: replace, priority: 3 }
      - event: seen_hostile
        when: is_cadet and until_cry == 0 and count(visible.hostile) > 1
        job: war_cry
        queue: interrupt
        priority: 2
      - { event: taunted, job: charge, with: { foe: event.by }, queue: interrupt, priority: 2 }
      - { event: seen_hostile, job: fight, with: { foe: event.who }, queue: interrupt, priority: 1 }
      - { event: hit, job: fight, with: { foe: event.by }, queue: interrupt, priority: 1 }
      - { event: seen_object, when: trade != none and trade_of(event.who) == trade, job: look }

    kinds:
      muster:
        then: { job: sit, when: is_bandit }
      sit:
        needs: [ { condition: distance(home) < 2.2, else: { job: go, with: { to: home, within: 1.7 } } } ]
        do: { sequence: [ { face: home }, { action: sit } ] }
      go:
        takes: { to: entity, within: number }
        do: { move_to: { to: to, range: within } }

      # Orders. They end a fight, but the work that they start gives way to the next one.
      walk:
        takes: { to: position }
        do: { sequence: [ { set: { trade: none } }, { move_to: { to: to, range: 0.5 } } ] }
      obey:
        takes: { target: entity }
        do: { set: { trade: trade_of(target), source: target, site: target, shunned: none } }
        then:
          - { job: look, when: trade != none, priority: 0 }
          - { job: go, with: { to: target, within: 2.5 }, priority: 0 }
      come_home:
        do: { sequence: [ { set: { trade: none } }, { move_to: { to: home, range: 2 } } ] }
        then: { job: drop_off, when: is_laden }
      drop_off:
        do: { action: { name: unload, with: { target: home } } }

      # Gathering. With nothing in view the loop ends, and the unit idles.
      look:
        while: trade != none
        do:
          set:
            source: if(is_usable(source), source, if(trade == food, nearest_free(berries), nearest_wood))
        then:
          - { job: deliver, when: is_laden }
          - { job: harvest, when: "is(source, berries)" }
          - { job: pick_up, when: "is(source, log)" }
          - { job: chop, when: "is(source, tree)" }
      harvest:
        claim: source
        needs: &at_source
          - { condition: distance(source) < 1.5, else: { job: go, with: { to: source, within: 1.1 } } }
        do: { sequence: [ { set: { site: source } }, { action: { name: harvest, with: { target: source } } } ] }
        then: [ deliver, { job: give_up, done: failure } ]
      chop:
        claim: source
        needs: *at_source
        do: { sequence: [ { set: { site: source } }, { action: { name: chop, with: { target: source } } } ] }
        then: [ watch_it_fall, { job: give_up, done: failure } ]
      watch_it_fall:
        do: { retry: { do: { condition: not sees(source) } } }
        then: look
      pick_up:
        claim: source
        needs: *at_source
        do: { sequence: [ { set: { site: source } }, { action: { name: pick_up, with: { target: source } } } ] }
        then: [ deliver, { job: give_up, done: failure } ]
      give_up:
        do: { sequence: [ { set: { shunned: source } }, { wait: 0.5s } ] }
        then: look
      deliver:
        needs: [ { condition: distance(home) < 2.5, else: { job: go, with: { to: home, within: 2 } } } ]
        do: { sequence: [ { action: { name: unload, with: { target: home } } }, { set: { shunned: none } } ] }
        then:
          - { job: look, when: is_usable(source) }
          - go_back
          - { job: hold_cargo, done: failure }
      hold_cargo:
        do: { wait: 10s }
        then: deliver
      go_back:
        do: { move_to: { to: site, range: 2 } }
        then: { job: look, done: any }

      # Combat.
      fight:
        takes: { foe: entity }
        while: sees(foe)
        needs: [ { condition: distance(foe) < 1.5, else: { job: go, with: { to: foe, within: 1.1 } } } ]
        do: { race: [ { action: { name: strike, with: { target: foe } } }, { face: { toward: foe, keep: true } } ] }
        then:
          - { job: fight, when: exists(foe), with: { foe: foe } }
          - job: fight
            done: any
            when: enemy != none and not (exists(foe) and sees(foe))
            with: { foe: enemy }
            priority: 1
      war_cry:
        # An order can keep it waiting until the enemies are out of view.
        needs: [ { condition: "count(where(visible.hostile, exists(it))) > 1" } ]
        do: &cry
          sequence:
            - set: { until_cry: cry_rest }
            - send: { event: taunted, to: visible.hostile, with: { by: self } }
            - cue: war_cry
            - action: war_cry
        then: &fight_on { job: fight, done: any, when: enemy != none, with: { foe: enemy }, priority: 1 }
      rally:                # a war cry that was ordered, however few are there to hear it
        do: *cry
        then: *fight_on
      charge:
        takes: { foe: entity }
        do: { timeout: { after: 6s, do: { move_to: { to: foe, range: 1.1 } } } }
        then: { job: fight, with: { foe: foe }, priority: 2 }
