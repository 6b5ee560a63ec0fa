- id: skillsentry
  name: SkillSentry
  description: Audits each skill that a commit changes.
  entry: skillsentry audit --containing --quiet
  args: [--fail-on, unsafe]
  language: python
  types: []
  require_serial: true
