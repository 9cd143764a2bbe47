# Every creature of the dungeon. Its taxonomy and its archetype give it its stats.
wits: 1
brain: creature

params:
  hungry: 0.5         # hunger from which it looks for food
  angry: 0.6          # aggression from which it hunts
  desperate: 0.7      # aggression from which the living count as food
  margin: 0.1         # when both drives are high, hunger must lead by this much
  famine: 0.015       # added to the rate of aggression while it is hungry with no food in sight
  closest: 1          # nothing counts as nearer than this
  sense_range: 8

stats:
  eats_meat: 1
  eats_plants: 1
  meat: 0.5           # its own drop rates
  plants: 0.5
  hunger_rate: 0.015
  aggression_rate: 0.005
  speed: 3
  provocation: 0.1    # the aggression that it gains from a blow
  relief: 1           # the aggression that it loses with a kill

memory:
  health: 1           # a share of its full health, written by the game
  hunger: { start: 0.2, min: 0, max: 1, rate: hunger_rate }
  aggression:
    start: 0
    min: 0
    max: 1
    rate: aggression_rate + if(hunger > hungry and count(food) == 0, famine, 0)

shows: [ health, meat, plants ]

derived:
  nearness:
    takes: { other: entity }
    is: closest / max(distance(other), closest)
  taste:
    takes: { other: entity }
    is: max(eats_meat * other.meat, eats_plants * other.plants)
  appeal:             # from 0 to 1
    takes: { other: entity }
    is: taste(other) * nearness(other)
  threat:             # from -1, easy prey, to 1, deadly
    takes: { other: entity }
    is: (other.health - health) * nearness(other)
  in_reach:
    takes: { other: entity }
    is: distance(other) < self.radius + other.radius + 0.5
  food: where(visible.objects, taste(it) > 0)
  prey: where(visible.hostile, taste(it) > 0)     # its own species is friendly

actions:
  attack: { target: entity }
  eat: { food: entity }

body: { speed: speed, acceleration: 20, turn_rate: 540, separation: 0.2 }

senses:
  sphere: { range: sense_range }
  notices: [ hostile, objects ]
  every: 0.25s
  forget: 0s

behaviors:
  devour:
    takes: { morsel: entity }
    do:
      sequence:
        - seek: morsel
        - action: { name: eat, with: { food: morsel } }
  hunt:
    do:
      utility:
        options:
          strike:
            each: prey
            when: in_reach(it)
            score: 2 - threat(it)
            commit: true
            do: { action: { name: attack, with: { target: it } } }
          stalk:
            score: 0.5
            do:
              steer:
                - each: prey
                  toward: it
                  weight: pow(nearness(it) - threat(it), 2)   # the weakest pull hardest

behavior:
  utility:
    inertia: 0.02
    every: 0.2s
    retry: 2s
    options:
      eat:
        when: hunger > hungry
        score: hunger
        do:
          utility:
            inertia: 0.05
            every: 0.2s
            retry: 5s
            options:
              feed:
                each: food
                score: 0.1 + appeal(it)
                do: { use: { behavior: devour, with: { morsel: it } } }
              prey_on:
                each: prey
                when: aggression > desperate
                score: 0.1 + appeal(it) / 4
                do:
                  sequence:
                    - seek: { to: it, range: self.radius + it.radius + 0.4 }
                    - action: { name: attack, with: { target: it } }
              forage:
                score: 0.01
                do: { wander: { radius: 12, pace: 0.7 } }
      hunt:
        when: aggression > angry and count(prey) > 0
        score: aggression + margin
        do: { use: hunt }
      idle:
        score: 0.1
        do: { wander: { radius: 2.5, pace: 0.35 } }
