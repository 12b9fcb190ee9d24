"""The view of quotes. Its form has a list in it: `quotes.0.buy.gpu` is the first quote's GPU."""
