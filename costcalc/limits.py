"""The largest things accepted. Each is checked before memory is spent on it."""

URL_BYTES = 16_384  # the request line, and each header
JSON_BYTES = 2_000_000
JSON_DEPTH = 32
UPLOAD_BYTES = 100_000_000  # an xlsx counts by its unpacked size too
FORM_BYTES = 500_000  # what a form may hold beside the file
WAITING_BYTES = 1_000_000_000  # the uploads that one worker holds on disk at once
BATCH_ROWS = 50_000
BATCH_TEXT_BYTES = 150_000_000  # the cells that come back, as UTF-8: a workbook stores repeated text once
BATCH_XLSX_CELLS = 20_000_000  # the same cells, where the result is a workbook
QUOTES = 200
USAGE_ROWS = 5_000_000
USAGE_YEARS = 20
GPUS = 100_000
MONEY = 1e12
HORIZON_MONTHS = 240
