"""Work that is cut into blocks: within a memory budget, kept as it is done, here or on a cluster."""
