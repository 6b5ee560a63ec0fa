# Qwen: skillsentry audit SKILL --config qwen.yaml --model NAME
version: 1
base_url: https://dashscope.aliyuncs.com/compatible-mode/v1 # outside China: dashscope-intl.aliyuncs.com
server:
  key_variable: DASHSCOPE_API_KEY
  json_mode: json_object # only some models take json_schema
  stream: true # some models think only in a stream, and others cannot turn thinking off
  output_tokens: 8192
