"""The commands, and their output. Heavy imports wait until a command runs, so that --help is instant."""
