import io

import pytest

from costcalc.formats.json_in import read_json_file
from costcalc.formats.tables import read_table

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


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
