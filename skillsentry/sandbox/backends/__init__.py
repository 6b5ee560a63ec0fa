"""The back ends, which only start a monitor and carry its pipe."""
