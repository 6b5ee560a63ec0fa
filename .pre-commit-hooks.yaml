- id: skillsentry
  name: SkillSentry
  description: Audits each skill and plugin that a commit changes.
  entry: skillsentry audit --containing --quiet --lock .
  args: [--fail-on, unsafe]
  language: python
  types: []
  require_serial: true
  verbose: true # or an unresolved skill that is let through shows only as "Passed"
