# OpenAI: skillsentry audit SKILL --config openai.yaml --model NAME
version: 1
base_url: https://api.openai.com/v1
server:
  key_variable: OPENAI_API_KEY
  token_limit_field: max_completion_tokens # reasoning models refuse max_tokens
  output_tokens: 8192 # reasoning counts against it
