# A villager, in five techniques, each a plain child of the one before:
# a machine keeps the hours, utility picks the most pressing need, a planner finds a way to meet it,
# jobs do the work that the plan calls for, and trees see to the details.
wits: 1
brain: villager

stats:
  briskness: { random: [1.6, 2.2] }
  diligence: { random: [0.2, 0.6] }

memory:
  hour:   { random: [6, 21], rate: 0.1 }      # everyone keeps their own hours, so the town never sleeps
  hunger: { random: [0, 0.9], rate: 0.008, min: 0, max: 1 }
  thirst: { random: [0, 0.7], rate: 0.01, min: 0, max: 1 }
  coins:  { type: int, random: [0, 3], min: 0, max: 6 }
  has_wheat: false
  has_flour: false
  has_food: false
  has_drink: false
  culprit: entity
  destination: position
  home: position                              # the game gives each villager a spot at these
  field: position
  mill: position
  bakery: position
  well: position
  tavern: position
  woods: position

derived:
  fed: hunger < 0.1
  refreshed: thirst < 0.1

events:
  summoned: { to: position }

actions: { reap: {}, grind: {}, deliver: {}, buy_bread: {}, pick_berries: {}, eat: {}, draw_water: {},
           drink: {}, sing: {}, sleep: {}, shout: {} }

body:
  speed: briskness
  avoid: { every: 0.1s }

senses:
  sight: { range: 5, cone: 160 }
  notices: [ hostile ]
  every: 0.2s
  forget: 2s

behavior:
  machine:                                    # the day's routine
    start: day
    transitions:
      - { event: summoned, to: journey, set: { destination: event.to } }
    states:
      day:
        do: { use: see_to_needs }
        transitions:
          - { when: hour >= 21, to: evening }
          - { event: seen_hostile, after: 5s, to: outcry, set: { culprit: event.who } }
          - { done: any, to: day }
      evening:
        do: { sequence: [ { move_to: { to: tavern, range: 1 } }, { action: sing } ] }
        transitions: [ { done: any, to: night } ]
      night:
        do: { sequence: [ { move_to: { to: home, range: 0.5 } }, { action: sleep } ] }
        transitions: [ { done: any, to: day, set: { hour: 6 } } ]
      outcry:
        do: { sequence: [ { face: culprit }, { action: shout } ] }
        transitions: [ { done: any, to: day } ]
      journey:
        do: { move_to: { to: destination, range: 2 } }
        transitions: [ { done: any, to: day } ]

behaviors:
  see_to_needs:
    do:
      utility:                                # which need presses most?
        every: 1s
        inertia: 0.4
        among_best: 1                         # each finished errand is followed by a fresh choice
        options:
          eat:    { score: { of: hunger, curve: { power: 2 } }, do: { use: find_a_meal } }
          drink:  { score: { of: thirst, curve: { power: 2 } }, do: { use: find_a_drink } }
          earn:   { score: diligence * (1 - coins / 6), do: { use: earn_wages } }
          stroll: { score: 0.25, do: { use: take_a_stroll } }

  find_a_meal:
    do:
      planner:                                # with no coin: work, buy, eat. With no bread to be had: berries
        retry: 30s
        goals:
          meal: { want: { fed: true } }
        actions:
          work:
            cost: 3
            gives: { coins: { add: 2 } }
            do: { use: work_a_shift }
          buy_bread:
            needs: { coins: { at_least: 1 } }
            gives: { coins: { add: -1 }, has_food: true }
            at: bakery
            range: 1
            do: { action: buy_bread }
          pick_berries:
            cost: 8
            gives: { has_food: true }
            at: woods
            range: 1
            do: { action: pick_berries }
          eat:
            needs: { has_food: true }
            gives: { has_food: false, fed: true }
            do: { sequence: [ { action: eat }, { set: { hunger: 0 } } ] }

  find_a_drink:
    do:
      planner:                                # ale for those who can spare a coin, unless the well is much nearer
        goals:
          drink: { want: { refreshed: true } }
        actions:
          buy_ale:
            cost: distance(tavern)
            needs: { coins: { at_least: 2 } }
            gives: { coins: { add: -1 }, has_drink: true }
            at: tavern
            range: 1
          draw_water:
            cost: distance(well) + 10
            gives: { has_drink: true }
            at: well
            range: 1
            do: { action: draw_water }
          drink:
            needs: { has_drink: true }
            gives: { has_drink: false, refreshed: true }
            do: { sequence: [ { action: drink }, { set: { thirst: 0 } } ] }

  earn_wages:
    do: { sequence: [ { use: work_a_shift }, { set: { coins: coins + 2 } } ] }

  work_a_shift:
    do:
      jobs:                                   # worked out backward: the baker wants flour, and flour wants wheat
        start: deliver
        kinds:
          deliver:
            needs:
              - { condition: has_flour, else: grind }
              - { condition: distance(bakery) < 2, else: { job: walk, with: { to: bakery } } }
            do: { sequence: [ { action: deliver }, { set: { has_flour: false } } ] }
          grind:
            needs:
              - { condition: has_wheat, else: reap }
              - { condition: distance(mill) < 2, else: { job: walk, with: { to: mill } } }
            do: { sequence: [ { action: grind }, { set: { has_wheat: false, has_flour: true } } ] }
          reap:
            needs:
              - { condition: distance(field) < 2, else: { job: walk, with: { to: field } } }
            do: { sequence: [ { action: reap }, { set: { has_wheat: true } } ] }
          walk:
            takes: { to: position }
            do: { move_to: { to: to, range: 1 } }

  take_a_stroll:
    do:
      sequence:
        - move_to:
            to: random_point(well, 16)
            range: 1
            pace: 0.7
        - wait: 1s
