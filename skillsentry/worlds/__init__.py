"""The machines that runs take place on, and what lies in them."""
