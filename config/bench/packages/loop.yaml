name: loop
description: The cost of a step, as a loop of steps that only set a variable.
parameters:
  rounds: { type: long, default: 10000 }
variables:
  total: { type: long, value: 0 }
steps:
  - name: count
    for:
      start: { i: 1 }
      while: i <= rounds
      next: { i: i + 1 }
      steps:
        - name: add
          set: { total: total + i }
