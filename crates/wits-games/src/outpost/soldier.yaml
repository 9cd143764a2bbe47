# A soldier with goals and actions, and not one transition between them.
wits: 1
brain: soldier
extends: fighter.yaml

params: { temper: 2 }       # the hits that it takes to anger him

memory:
  fatigue: { start: 1, min: 0, max: 1, rate: 0.01 }
  anger: int
  alert: false
  clue: position            # where the enemy was last seen or heard
  patrolled: false
  investigated: false

derived:                    # fighter.yaml has the other facts
  at_home: distance(home) < 3
  tired: fatigue > 0.8
  angry: anger >= temper
  dares_close_in: not hurt or distance(enemy) < 1.5

behaviors:
  keep_watch:
    do:
      machine:
        states:
          watch:
            do:
              repeat:
                do:
                  always_succeed:
                    sequence:
                      - condition: age(enemy) < 0.1s and not enemy_dead
                      - set: { alert: true, clue: last_sensed(enemy) }
          startled:
            do: { face: clue }
            transitions: [ { done: any, to: watch } ]
        transitions:
          - { event: hit, to: startled, set: { anger: anger + 1, alert: true, clue: event.by } }

  decide:
    do:
      planner:
        goals:
          stay_alive: { priority: 7, want: { attack_sighted: false } }
          flee: { priority: 6, when: hurt and alert, want: { at_home: true } }
          attack:
            priority: 5
            when: enemy_visible
            want: { enemy_dead: true }
            reset: { alert: false }
          investigate:
            priority: 3
            when: alert
            want: { investigated: true }
            reset: { investigated: false, alert: false }
          calm_down: { priority: 2, want: { angry: false } }
          rest:
            priority: if(hurt, 4, 1)
            want: { tired: false, hurt: false }
          patrol: { want: { patrolled: true }, reset: { patrolled: false } }

        actions:
          # Calm, he dodges and shoots. Angry, he does neither, and swings as hard as he can.
          dodge:
            needs: { has_energy: true, angry: false }
            gives: { attack_sighted: false }
            commit: true
            do: { use: sidestep }
          light_attack:
            cost: 2 + distance(enemy)
            when: dares_close_in
            needs: { enemy_visible: true, cooldown: false }
            gives: { enemy_dead: true }
            at: enemy
            range: 1.1
            commit: true
            do: { use: jab }
          heavy_attack:
            cost: 1 + distance(enemy)
            when: dares_close_in
            needs: { enemy_visible: true, cooldown: false, has_energy: true, angry: true }
            gives: { enemy_dead: true }
            at: enemy
            range: 1.1
            commit: true
            do: { use: smash }
          ranged_attack:
            cost: 5
            needs: { enemy_visible: true, cooldown: false, angry: false }
            gives: { enemy_dead: true }
            at: enemy
            range: 7
            do: { use: shoot }
          recover:
            gives: { cooldown: false }
            do: { use: recover }

          search:
            gives: { investigated: true }
            at: clue
            range: 1
            do: { use: look_around }
          cool_off:
            when: not enemy_visible and not alert
            gives: { angry: false }
            do: { sequence: [ { wait: 2s }, { set: { anger: 0 } } ] }

          go_home:
            gives: { at_home: true }
            at: home
            pace: if(alert, 1.2, 0.7)
          bandage:
            needs: { at_home: true }
            gives: { hurt: false }
            at: home
            range: 0.5
            do: { action: bandage }
          sleep:
            needs: { at_home: true }
            gives: { tired: false }
            at: home
            range: 0.5
            do: { sequence: [ { action: sleep }, { set: { fatigue: 0 } } ] }
          walk_the_beat:
            gives: { patrolled: true }
            do: { use: walk_the_beat }

behavior:
  parallel:
    - use: keep_watch
    - repeat: { do: { always_succeed: { use: decide } } }
