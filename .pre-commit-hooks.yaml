- id: smellwise
  name: Smellwise
  description: Finds code smells in Java. Ignores personal answers, so that a laptop and CI agree.
  entry: smellwise check --no-personal
  language: python
  types: [java]
  require_serial: true
