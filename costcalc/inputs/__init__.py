"""A request, settled: its names looked up, and its demand, needs and finance filled in."""
