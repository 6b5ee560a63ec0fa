# llama.cpp: skillsentry audit SKILL --config llama-cpp.yaml --model NAME
version: 1
base_url: http://localhost:8080/v1 # llama-server --jinja --port 8080 --ctx-size 32768
server:
  context_tokens: 32768
  concurrency: 1 # the server's --parallel
  timeout: 600
