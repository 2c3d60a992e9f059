"""The parts of `solve`: what to find, how to set it out, and what to say of it."""
