# A guard with higher limits. All else comes from guard.yaml.
wits: 1
brain: elite
extends: guard.yaml
params:
  top_speed: 6.2
  acceleration: 22
  sight_range: 14
  hearing_range: 13
