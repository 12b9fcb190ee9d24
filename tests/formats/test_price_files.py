import datetime
import io
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costcalc.errors import Refusal
from costcalc.formats.prices.files import read_price_file
from costcalc.formats.prices.templates import TEMPLATES
from pricing.own.rows import KINDS, OwnDiscount, OwnHardwarePrice, OwnOffer, OwnTariff

OFFERS = "provider,instance,region,plan,gpu,gpu_count,hourly_price"
P5 = OwnOffer("aws", "p5.48xlarge", "us-east-1", "on_demand", "h100-sxm5-80gb", 8, 44.5)


@pytest.fixture
def read(catalog):
    return lambda text, **options: read_price_file(io.BytesIO(text.encode()), catalog, **options)


@pytest.mark.parametrize("kind", KINDS)
def test_each_template_imports_and_is_shipped(read, kind):
    assert [type(row) for row in read(TEMPLATES[kind]).prices] == [KINDS[kind]] * 2
    assert (Path(__file__).parents[2] / "examples" / "prices" / f"{kind}.csv").read_text() == TEMPLATES[kind]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{OFFERS}\naws,p5.48xlarge,us-east-1,on_demand,H100 SXM,8,44.5", P5),
        (
            f"Our rates\n\n{OFFERS}\n# signed\nAmazon,p5.48xlarge,us-east-1,On-Demand,H100,8.0,$44.50/h\n,,,",
            P5,
        ),
        (
            "\ufeffProvider;Instance Type;Region;GPU;GPU Count;Hourly price (USD)\r\n"
            "AWS;p5.48xlarge;us-east-1;h100;8;44,50\r\n",
            P5,
        ),
        (
            "provider,gpu,gpu_count,hourly_price,upfront_price,commitment_months\nMy Lab,L4,1,0,€8760,1 year",
            OwnOffer("my-lab", "", "", "committed", "l4", 1, 0, 8760, 12, "EUR", provider_name="My Lab"),
        ),
        ("gpu;price\n4090;2.200,00 €", OwnHardwarePrice("rtx-4090", "new", 2200, 0, "EUR")),
        ("gpu,price,currency\n4090,$2500,cad", OwnHardwarePrice("rtx-4090", "new", 2500, 0, "CAD")),
        ("gpu,gpu_count,gpu_price\n4090,4,2000", OwnHardwarePrice("rtx-4090", "new", 2000, 0)),
        ("gpu,gpu_count,system_price\n4090,4,12000", OwnHardwarePrice("rtx-4090", "new", 12000, 4)),
        ('gpu,price\n4090,"2,200"', OwnHardwarePrice("rtx-4090", "new", 2200)),
        ("gpu,VRAM,gpu_price\nA100 PCIe,40,5000", OwnHardwarePrice("a100-pcie-40gb", "new", 5000)),
        ("gpu,system_price\n8x H100 SXM,250000", OwnHardwarePrice("h100-sxm5-80gb", "new", 250_000, 8)),
        ("gpu,gpu_price,State\n3090,700,Used", OwnHardwarePrice("rtx-3090", "used", 700)),
        ("location,price (EUR/MWh)\nDeutschland,210", OwnTariff("DE", "", 0.21, "EUR")),
        ("site.location,site.electricity_price\nNA,0.1", OwnTariff("NA", "", 0.1)),
        ("provider,discount\nGoogle,12.5%", OwnDiscount("gcp", "", 0.125)),
        ("provider,discount (%)\ngcp,15", OwnDiscount("gcp", "", 0.15)),
        (
            "provider,discount,date\ngcp,0.1,2026-11-20T23:30:00-08:00",
            OwnDiscount("gcp", "", 0.1, datetime.date(2026, 11, 20)),
        ),
    ],
)
def test_prices_are_read_as_people_write_them(read, text, expected):
    assert read(text).prices == [expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{OFFERS}\naws,x,,spot,L4,1,0", "Row 2, hourly_price: '0' is not a price"),
        (f"{OFFERS}\naws,x,,spot,L4,1,N/A", "Row 2, hourly_price"),
        (f"{OFFERS}\naws,x,,spot,L4,1,1e13", "is more than"),
        (f"{OFFERS}\naws,x,,spot,L4,1,$500/month", "per hour"),
        (f"{OFFERS}\naws,x,,spot,L4,8,$2/GB/h", "whole instance"),
        (f"{OFFERS}\naws,x,,spot,L4,0.5,1", "Row 2, gpu_count"),
        (f"{OFFERS}\naws,x,,spot,RTX 6000,1,1", "several different cards"),
        (f"{OFFERS}\naws,x,,cheap,L4,1,1", "on_demand, spot or committed"),
        (f"{OFFERS}\naws,x,,committed,L4,1,1", "needs its term"),
        (f"{OFFERS},commitment_months\naws,x,,spot,L4,1,1,12", "spot has no term"),
        (f"{OFFERS}\n,x,,spot,L4,1,1", "Row 2, provider: It is empty"),
        (f"{OFFERS}\naws,x,,spot,L4,1,1,50", "Row 2 has 8 cells"),
        (f"{OFFERS}\naws,x,,spot,L4,1,1\nAWS,X,,spot,l4,1,2", "Row 3 prices the same thing as row 2"),
        (f"{OFFERS},currency\naws,x,,spot,L4,1,€1,USD", "has both"),
        (f"{OFFERS},currency\naws,x,,spot,L4,1,1,RUB", "no exchange rate"),
        (f"{OFFERS},curency\naws,x,,spot,L4,1,1,EUR", "Did you mean currency"),
        (f"{OFFERS},discount\naws,x,,spot,L4,1,1,10%", "cannot be applied"),
        (f"{OFFERS},date\naws,x,,spot,L4,1,1,soon", "Row 2, date"),
        (f"{OFFERS},date\naws,x,,spot,L4,1,1,01/02/2026", "--date-order"),
        (OFFERS, "no prices below"),
        ("provider,gpu,hourly_price\naws,L4,1", "offers need gpu_count"),
        ("provider,gpu,price\naws,L4,1", "prices template"),
        (f'{OFFERS}\naws,x,,spot,L4,1,"2,200"', "2200 or 2.2.*--decimal"),
        ("gpu,gpu_count,system_price,currency\nH100,8,250.000,EUR", "250000 or 250.*--decimal"),
        ("gpu,gpu_price (EUR)\n3090,900.50\nH100 PCIe,25.000", "25000 or 25"),
        ("gpu,gpu_price,note\nH100 PCIe,$25,500", r"'\$25,500' in row 2 may be one number"),
        ("gpu,gpu_count,system_price,note\nH100,8,265,500", "'265,500' in row 2 may be one number"),
        ("gpu,VRAM,gpu_price\nRTX 3060,8 GB,250", "has 8 GB of memory"),
        ("gpu,price\n4090,2.200", "2.2 USD is too little"),
        ("gpu,price\n4090,¥300000", "JPY or CNY"),
        ("gpu,gpu_count,price\n4090,4,8000", "one card or for all 4"),
        ("gpu,system_price\n4090,8000", "needs the number of GPUs"),
        ("location,price_per_kwh\nDE,28", "in cents, write 0.28"),
        ("location,price_per_kwh\nGeorgia,0.1", "US-GA"),
        ("provider,discount\naws,15", "write 0.15"),
        ("provider,discount\naws,100%", "below 100%"),
        ("provider,discount\nlamda,10%", "Did you mean lambda"),
        ("provider,region,discount\naws,us-east-1,10%", "for a whole provider"),
    ],
)
def test_a_bad_file_is_refused_with_the_row_and_the_remedy(read, text, message):
    with pytest.raises(Refusal, match=message):
        read(text)


def test_every_bad_row_is_named(read):
    with pytest.raises(Refusal) as refusal:
        read(f"{OFFERS}\naws,a,,spot,L5,1,-1\naws,b,,spot,L4,1,1\n\naws,c,,spot,L4,none,1")
    places = [error.message.split(":")[0] for error in refusal.value.errors]
    assert places == ["Row 2, gpu", "Row 2, hourly_price", "Row 5, gpu_count"]


def test_options_settle_what_is_ambiguous(read):
    [row] = read('gpu,price,date\n4090,"2,200",01/02/2026', decimal="point", date_order="day_first").prices
    assert (row.price, row.date) == (2200, datetime.date(2026, 2, 1))


def test_assumptions_and_oddities_are_noted(read):
    found = read(f"{OFFERS},owner\nlamda,x,,,A100,1,1,Kim\naws,p5.48xlarge,us-east-1,,H100,8,5.5,Kim")
    for phrase in ("left out: 'owner'", "Did you mean lambda", "A100 is taken", "10% of the list"):
        assert phrase in " ".join(found.notices)


def test_text_loses_line_breaks_and_control_codes(read):
    assert read('provider,discount,note\naws,0.1,"a\x1b[31m\nb"').prices[0].note == "a b"


def test_a_workbook_may_hold_a_kind_on_each_sheet(catalog):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in {
        "Read me": [["note"], ["From purchasing"]],
        "Rents": [OFFERS.split(","), ["aws", "p5.48xlarge", "us-east-1", None, "H100", 8, 44.5]],
        "Cards": [["gpu", "price", "date"], [4090, 1999.125, datetime.date(2026, 2, 1)], [3090, "900,50"]],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    assert read_price_file(file, catalog).prices == [
        P5,
        OwnHardwarePrice("rtx-4090", "new", 1999.125, date=datetime.date(2026, 2, 1)),
        OwnHardwarePrice("rtx-3090", "new", 900.5),
    ]
    assert read_price_file(file, catalog, sheet="rents").prices == [P5]


@given(st.sampled_from(list(TEMPLATES)), st.integers(0, 11), st.text(max_size=12))
def test_any_cell_gives_prices_or_a_refusal(read, kind, column, text):
    header, row, _ = TEMPLATES[kind].splitlines()
    cells = row.split(",")
    cells[column % len(cells)] = text
    try:
        outcome = read(f"{header}\n{','.join(cells)}").prices
    except Refusal as refusal:
        outcome = refusal.errors
    assert outcome
