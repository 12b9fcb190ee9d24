"""Cloud bills as usage logs."""
