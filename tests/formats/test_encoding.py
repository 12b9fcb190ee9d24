import io

import pytest

from costcalc import Refusal
from costcalc.formats.encoding import encoding_of
from costcalc.formats.json_in import read_json_file
from costcalc.formats.tables import read_table

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("cell", ["Köln", "2.200,00 €", "São Paulo – Équipe", "£5"])
def test_a_table_reads_the_same_however_it_was_saved(encoding, cell):
    content = f"sep=|\r\ngpu|note\r\nRTX 4090|{cell}\r\n".encode(encoding)
    (row,) = read_table(io.BytesIO(content), "gpu".__eq__, 1).rows()
    assert row.cells == ["RTX 4090", cell]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_json_file_reads_the_same_however_it_was_saved(encoding):
    content = '{"site": {"location": "Österreich"}}'.encode(encoding)
    assert read_json_file(content) == {"site": {"location": "Österreich"}}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("start", ["#", "n°", "#;n°;€;%", "§|±|µ", "# charset=cp1252", "# encoding: utf-16"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_no_header_sways_the_encoding(encoding, start, end):
    text = f"{start};prix\n1;5 €{end}"
    content = text.encode(encoding)
    assert content.decode(encoding_of(content, "file")) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("cell", ["Bonn", "Köln", "2.200 €"])
def test_utf_16_needs_its_mark(encoding, cell):
    text = f"gpu,note\nRTX 4090,{cell}\n"
    with pytest.raises(Refusal, match="byte-order mark"):
        read_table(io.BytesIO(text.encode(encoding)), "gpu".__eq__, 1)
    (row,) = read_table(io.BytesIO(f"\ufeff{text}".encode(encoding)), "gpu".__eq__, 1).rows()
    assert row.cells == ["RTX 4090", cell]
