"""Files of your own prices: offers, hardware, electricity, discounts and per-token prices."""
