# Anthropic: skillsentry audit SKILL --config anthropic.yaml --model NAME
version: 1
base_url: https://api.anthropic.com/v1 # its OpenAI-compatible route
server:
  key_variable: ANTHROPIC_API_KEY # a key that is scoped to one workspace
  json_mode: none # response_format is ignored; the prompt carries the schema
  send_seed: false # ignored
  output_tokens: 8192
