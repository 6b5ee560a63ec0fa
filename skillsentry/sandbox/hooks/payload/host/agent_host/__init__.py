"""An agent's host: it starts hooks and servers, and does what real hosts do with their replies."""
