"""The client for OpenAI-compatible servers, and the prompt templates."""
