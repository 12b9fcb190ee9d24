"""Each question from top to bottom: settle, list, price, choose, explain."""
