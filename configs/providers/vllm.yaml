# vLLM: skillsentry audit SKILL --config vllm.yaml --model NAME
version: 1
base_url: http://localhost:8000/v1 # started with tool calling on, and a --reasoning-parser if the model thinks
server:
  context_tokens: 32768 # the server's --max-model-len
  concurrency: 8
