import pytest

from costcalc.web.access import COOKIE
from costcalc.web.page.views import VIEWS
from tests.page.reader import Page

TOKEN = "s3cret; é"


@pytest.fixture(autouse=True)
def _token(monkeypatch):
    monkeypatch.setenv("COSTCALC_API_TOKEN", TOKEN)


def sign_in(client, token, url="/?hours_per_day=3"):
    return Page(
        client, next(Page(client, url).root.all("form"))["action"], method="POST", data={"token": token}
    )


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.name)
def test_a_view_shows_nothing_without_the_token(client, view):
    page = Page(client, view.path)
    assert (page.status, set(page.by_id)) == (401, {"token"})
    assert "summary" in sign_in(client, TOKEN, view.path).by_id


def test_a_wrong_token_is_asked_for_again(client):
    assert "not the token" in sign_in(client, "guess")["token-error"].text
    assert client.get_cookie(COOKIE) is None


def test_the_token_opens_the_linked_question_and_the_workbook_and_is_in_no_link(client):
    page = sign_in(client, TOKEN)
    cookie = client.get_cookie(COOKIE)
    assert page.query == {"workload.hours_per_day": "3"}
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    assert "s3cret" not in page.response.text + cookie.value
    assert "Bearer $COSTCALC_API_TOKEN" in page["curl-text"].text
    assert client.get(next(page["share"].all("a"))["href"]).data.startswith(b"PK")


def test_the_formula_encodes_the_token_and_says_where_it_goes(client):
    page = sign_in(client, TOKEN)
    assert page["formula-text"].text.endswith('&token="&ENCODEURL("YOUR_TOKEN")),".")')
    assert "token in place of YOUR_TOKEN" in page["token-note"].text


def test_a_token_in_the_url_moves_to_the_cookie(client):
    reply = client.get("/", query_string={"token": TOKEN, "hours_per_day": 3})
    assert (reply.status_code, reply.location) == (303, "/?hours_per_day=3")
    assert client.get("/").status_code == 200


def test_a_new_token_ends_the_old_cookies(client, monkeypatch):
    sign_in(client, TOKEN)
    monkeypatch.setenv("COSTCALC_API_TOKEN", "another")
    assert client.get("/").status_code == client.get("/v1/gpus").status_code == 401


def test_the_cookie_keeps_to_a_proxys_prefix_and_to_https(client):
    forwarded = {"X-Forwarded-Prefix": "/gpu", "X-Forwarded-Proto": "https"}
    reply = client.post("/", data={"token": TOKEN}, headers=forwarded)
    assert reply.location == "/gpu/"
    assert {"Path=/gpu", "Secure"} <= set(reply.headers["Set-Cookie"].split("; "))
