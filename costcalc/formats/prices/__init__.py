"""Files of your own prices: offers, hardware, electricity and discounts."""
