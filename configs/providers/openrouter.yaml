# OpenRouter: skillsentry audit SKILL --config openrouter.yaml --model NAME
version: 1
base_url: https://openrouter.ai/api/v1
server:
  key_variable: OPENROUTER_API_KEY
  send_seed: false # with require_parameters it would rule out every backend that lacks it
  output_tokens: 8192
  extra_body:
    provider: {require_parameters: true} # no backend that would ignore tools or the schema
