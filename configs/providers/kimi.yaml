# Kimi: skillsentry audit SKILL --config kimi.yaml --model NAME
version: 1
base_url: https://api.moonshot.ai/v1 # in China: api.moonshot.cn
server:
  key_variable: MOONSHOT_API_KEY
  temperature: null # recent models refuse any but their own
  output_tokens: 8192
