wits: 1
brain: trader
memory: { coin: false, food: false, stove: false, meal: false, hurt: false, safe: false }
actions: { work: {}, buy: {}, cook: {} }
behavior:
  planner:
    goals:
      hidden: { priority: 3, when: hurt, want: { safe: true } }
      fed: { priority: 2, want: { meal: true } }
      stocked: { priority: 1, want: { coin: true, food: true } }
    actions:
      work: { cost: 10, gives: { coin: true }, do: { action: work } }
      buy: { cost: 2, needs: { coin: true }, gives: { coin: false, food: true }, do: { action: buy } }
      cook: { needs: { food: true, stove: true }, gives: { meal: true }, do: { action: cook } }
      hide: { gives: { safe: true }, do: { wait: 1s } }
