"""What must be known before an answer is relied on."""
