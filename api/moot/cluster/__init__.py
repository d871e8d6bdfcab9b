"""Beyond one machine, on Temporal. Nothing here is imported unless an address is set."""
