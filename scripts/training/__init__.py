"""Fitting the speed of training to published results."""
