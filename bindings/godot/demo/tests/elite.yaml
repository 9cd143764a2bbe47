wits: 1
brain: elite
extends: ../guard.yaml
params: { sight_range: 20 }
