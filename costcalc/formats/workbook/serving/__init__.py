"""What traffic changes in the workbook: replicas, a third side, and a verdict among three."""
