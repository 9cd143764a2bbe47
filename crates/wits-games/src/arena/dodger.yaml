# A scripted player who knows the hunter: draws it out, stands still, and leaps back and aside late.
wits: 1
brain: dodger
extends: runner.yaml

params: { late: 2.5 }       # how near the hunter may come

others: { hunting: bool }

derived:
  rat: nearest(where(visible.hostile, is(it, hunter)))
  middle: (stop(lap, 0) + stop(lap, 2)) * 0.5
  left: '[direction(rat).z, -direction(rat).x]'
  aside: if(distance(self.position + left, middle) < distance(middle), left, left * -1)

behavior:
  race:
    - use: fight
    - machine:
        states:
          search:
            do:
              sequence:
                - always_succeed:
                    move_to: stop(lap, next_stop)
                - set: { next_stop: next_stop + 1 }
            transitions:
              - { when: rat != none and not rat.open and distance(rat) > 8, to: lure }
              - { done: any, after: 0.1s, to: search }
          lure:
            do: { move_to: rat }
            transitions:
              - { when: rat.hunting, to: wait }
              - { when: rat == none or rat.open, to: search }
          wait:
            transitions:
              - { when: distance(rat) < late, to: dodge }
              - { when: not rat.hunting, to: search }
          dodge:
            do:
              seek: self.position + aside * 4 - direction(rat) * 5
            transitions: [ { when: not rat.hunting, to: search } ]
