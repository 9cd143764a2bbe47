wits: 1
brain: farmer
actions: { sow: {}, weed: {}, water: {}, milk: {}, shelter: {} }
behavior:
  reactive_selector:
    - while: { condition: rain() > 0.5, do: { action: shelter } }
    - shuffle: [ { action: sow }, { action: weed }, { action: water }, { action: milk } ]
