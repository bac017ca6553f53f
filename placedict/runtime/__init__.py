"""How long work runs: on all cores, and with progress."""
