"""Which names get an entry, at what cost, and whether it does harm."""
