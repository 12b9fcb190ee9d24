"""The views whose work is counted in tokens: serving a model, and training one."""
