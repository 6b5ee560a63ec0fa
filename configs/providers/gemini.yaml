# Gemini: skillsentry audit SKILL --config gemini.yaml --model NAME
version: 1
base_url: https://generativelanguage.googleapis.com/v1beta/openai
server:
  key_variable: GEMINI_API_KEY
  send_seed: false # refused as an unknown field
  output_tokens: 16384 # thinking counts against it
