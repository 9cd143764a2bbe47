# Each of its actions shows one thing that the game can tell it. Every binding's tests use this folder.
wits: 1
brain: scout
shared: { ammo: { type: int, start: 30 }, met: list }
memory: { friends: list, stall: entity }
actions: { sleep: {}, flee: {}, wave: {}, wash: {} }
behavior:
  sequence:
    - set: { group.met: group.met + self }
    - reactive_selector:
        - sequence: [ { condition: hour >= 22 }, { action: sleep } ]
        - sequence: [ { condition: influence(danger) > 0.5 }, { action: flee } ]
        - sequence: [ { condition: count(friends) == 2 }, { action: wave } ]
        - sequence:
            - condition: exists(stall)
            - claim: { target: stall, slot: tap, wait: true, do: { action: wash } }
        - wait: 600s
