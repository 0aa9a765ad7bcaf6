"""Language work, run off the event loop: in a local process pool, or on Redis workers."""
