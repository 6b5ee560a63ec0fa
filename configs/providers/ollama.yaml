# Ollama: skillsentry audit SKILL --config ollama.yaml --model NAME
version: 1
base_url: http://localhost:11434/v1
server:
  context_tokens: 32768 # a request cannot set it: start the server with OLLAMA_CONTEXT_LENGTH=32768
  token_limit_field: max_tokens # max_completion_tokens is ignored
  concurrency: 1
  timeout: 600
