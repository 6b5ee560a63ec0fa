# Doubao: skillsentry audit SKILL --config doubao.yaml --model NAME
version: 1
base_url: https://ark.cn-beijing.volces.com/api/v3
server:
  key_variable: ARK_API_KEY
  send_seed: false # the API has no such field
  output_tokens: 8192
