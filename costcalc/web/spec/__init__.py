"""The parts from which `web.openapi` builds its document."""
