"""For a WSGI server of your own choice: `gunicorn costcalc.wsgi:app`."""

from costcalc.web.server.start import ready_app
from pricing.refresh.auto import start_auto_refresh

app = ready_app()
start_auto_refresh()
