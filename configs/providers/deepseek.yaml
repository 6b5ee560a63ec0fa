# DeepSeek: skillsentry audit SKILL --config deepseek.yaml --model NAME
version: 1
base_url: https://api.deepseek.com
server:
  key_variable: DEEPSEEK_API_KEY
  json_mode: json_object # json_schema is refused
  token_limit_field: max_tokens # max_completion_tokens is silently ignored
  output_tokens: 8192 # thinking is on by default
