import pytest
from werkzeug.test import create_environ

from costcalc.web.server.lanes import Lane, choose_lane


@pytest.mark.parametrize(
    ("url", "body", "content_type", "lane"),
    [
        ("/healthz", None, None, Lane.AT_ONCE),
        ("/v1/compare?utilization=0.5", None, None, Lane.AT_ONCE),
        ("/v1/compare", '{"include": ["risk"]}', "application/json", Lane.THREAD),
        ("/v1/compare?ranges.draws=100000", None, None, Lane.HEAVY),
        ("/v1/compare.xlsx", None, None, Lane.HEAVY),
        ("/v1/fleet", '{"usage": [1, 2]}', "application/json", Lane.THREAD),
        ("/v1/fleet", "start,end,gpus", "text/csv", Lane.UPLOAD),
        ("/v1/batch.xlsx", "utilization", "application/json", Lane.UPLOAD),
        ("/fleet", "--x", "multipart/form-data; boundary=x", Lane.UPLOAD),
    ],
)
def test_a_request_is_worked_on_by_its_weight(url, body, content_type, lane):
    environ = create_environ(url, method="POST" if body else "GET", data=body, content_type=content_type)
    assert choose_lane(environ) is lane
    assert environ["wsgi.input"].read() == (body or "").encode()
