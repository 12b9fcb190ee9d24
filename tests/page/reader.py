"""A page as someone without JavaScript meets it, through Flask's test client."""

import io
import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import openpyxl

from costcalc.inputs.request import Request

_VOID = {"input", "meta", "link", "img", "hr"}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    def __getitem__(self, name):
        return self.attributes[name]

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Element):
                if child.tag in tags:
                    yield child
                yield from child.all(*tags)

    @property
    def text(self):
        return " ".join("".join(self._texts()).split())

    def _texts(self):
        for child in self.children:
            yield from child._texts() if isinstance(child, Element) else child
        yield " " * (self.tag in ("th", "td", "dt", "dd"))

    @property
    def value(self):
        if self.tag == "input":
            return self.attributes.get("value", "")
        options = list(self.all("option"))
        return next((each for each in options if "selected" in each.attributes), options[0])["value"]


class Page(HTMLParser):
    def __init__(self, client, url, **request):
        super().__init__()
        self.client, self.response = client, client.open(url, follow_redirects=True, **request)
        self.status = self.response.status_code
        self.root, self.by_id = Element("", {}), {}
        self._open = [self.root]
        self.feed(self.response.text)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self._open[-1].children.append(element)
        if "id" in element.attributes:
            assert self.by_id.setdefault(element["id"], element) is element, f"{element['id']} is used twice"
        if tag not in _VOID:
            self._open.append(element)

    def handle_data(self, data):
        self._open[-1].children.append(data)

    def handle_endtag(self, tag):
        assert self._open.pop().tag == tag

    def __getitem__(self, element_id):
        return self.by_id[element_id]

    @property
    def query(self):
        """The question that the page stands for."""
        return dict(parse_qsl(urlsplit(self["question"]["data-url"]).query))

    def api_answer(self):
        path = urlsplit(self["question"]["action"]).path
        reply = self.client.get(
            "/v1" + ("/compare" if path in ("/", "/home", "/serve", "/train") else path),
            query_string=self.query,
        )
        assert reply.status_code == 200, reply.text
        return reply.json

    def submit(self, typed):
        """Type into the boxes with these ids, and send the whole form."""
        boxes = [box for box in self.root.all("input", "select") if box.attributes.get("type") != "file"]
        assert set(typed) <= {box["id"] for box in boxes}
        fields = {box["name"]: typed.get(box["id"], box.value) for box in boxes}
        return Page(self.client, self["question"]["action"], query_string=fields)

    def click(self, text):
        link = next(
            each for each in self.root.all("a") if text in (each.text, each.attributes.get("aria-label"))
        )
        return Page(self.client, link["href"])


def in_words(message):
    """The API's message, as the page words the fields that it names."""
    return re.sub(r"[a-z]+\.[a-z_]+", lambda name: Request.FIELDS[name[0]].label, message)


def dollars(amount):
    return f"${amount:,.0f}"


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()
