"""What each chart shows, as points and ticks. The templates draw them."""
