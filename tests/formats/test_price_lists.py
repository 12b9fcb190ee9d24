"""Lists of rents as providers print them. The names and prices are made up."""

import io

import pytest

from costcalc.errors import Refusal
from costcalc.formats.prices.files import read_price_file

H100, A100_40, A100_80 = "h100-sxm5-80gb", "a100-sxm4-40gb", "a100-sxm4-80gb"
NOW = "on_demand"


@pytest.fixture
def read(catalog):
    return lambda *lines, provider="Northwind": read_price_file(
        io.BytesIO("\n".join(lines).encode()), catalog, provider=provider
    )


@pytest.mark.parametrize(
    ("lines", "offers"),
    [
        (
            [
                "Cloud,GPU Type,GPU Arch,GPUs,GPU RAM,vCPUs,RAM,On-demand,Per-GPU,Spot,Name",
                "Northwind,A100 (80 GB),Ampere,8,640,96,1152,21.60,2.70,9.10,nw.a100.8",
                "Northwind,L40S (48 GB),Ada,4,192,48,384,5.20,1.30,,nw.l40s.4",
            ],
            [(8, A100_80, NOW, 21.6), (8, A100_80, "spot", 9.1), (4, "l40s", NOW, 5.2)],
        ),
        (
            [
                "Provider,Plan,VRAM/GPU,vCPUs,RAM,STORAGE,PRICE/GPU/HR*",
                "Northwind,8x NVIDIA H100 SXM,80 GB,208,1800 GiB,22 TiB SSD,$3.10",
                "Northwind,1x NVIDIA A10,24 GB,30,226 GiB,1.3 TiB SSD,$0.80",
                "* plus applicable sales tax",
            ],
            [(8, H100, NOW, 24.8), (1, "a10", NOW, 0.8)],
        ),
        (
            [
                "Provider,Instance Size,Hourly rate,GPUs,Memory,Architecture",
                "Northwind,small,$0.450,1,16GB,NVIDIA T4",
                "Northwind,large,$4.400,4,96GB,NVIDIA A10G",
                "Northwind,xlarge,Contact sales,8,1440GB,NVIDIA B200",
            ],
            [(1, "t4", NOW, 0.45), (4, "a10g", NOW, 4.4)],
        ),
        (["gpu,gpu_count,hourly_price,unit", "H100 SXM,8,2.75,per GPU"], [(8, H100, NOW, 22)]),
        (["gpu,gpu_count,hourly_price,how", "H100 SXM,8,2.75,GPU-hour"], [(8, H100, NOW, 22)]),
        (["gpu,gpu_count,hourly_price", "L4,8,$2/GPU/h"], [(8, "l4", NOW, 16)]),
        (["gpu,gpu_count,hourly_price,pricing_type", "H100 SXM,8,13.60,spot"], [(8, H100, "spot", 13.6)]),
        (["gpu,gpu_count,hourly_price,Billing", "H100 SXM,1,2,per second"], [(1, H100, NOW, 2)]),
        (["gpu,VRAM,gpu_count,hourly_price", "A100 SXM,40 GB,1,1.25"], [(1, A100_40, NOW, 1.25)]),
        (
            ["GPU,VRAM,GPUs,Price per hour", "A100 SXM,80,2,3", "A100 SXM,320,4,8"],
            [(2, A100_40, NOW, 3), (4, A100_80, NOW, 8)],
        ),
        (
            [
                "InstanceType,AcceleratorName,AcceleratorCount,MemoryGiB,Price,SpotPrice,Region,AvailabilityZone",
                "c.4,,,16,0.2,0.1,west,a",
                "k.1,K80,1.0,61,0.9,0.3,west,a",
                "l.q,L4,0.25,8,0.2,0.1,west,a",
                "l.2,L4,2.0,96,2.0,0.7,west,a",
                "l.2,L4,2.0,96,2.0,0.6,west,b",
                "t.1,T4,1.0,16,0.5,0.00,west,a",
            ],
            [(2, "l4", NOW, 2), (2, "l4", "spot", 0.6), (1, "t4", NOW, 0.5)],
        ),
        (
            ["instance_name,price,gpu_count,gpu_name,gpu_memory,spot", "a,0.7,1,A100,40.0,True"],
            [(1, A100_40, "spot", 0.7)],
        ),
        (
            ["Plan,GPU,GPUs,vCPUs,Memory,Price/hr", "Starter,V100 SXM,1,8,32,2"],
            [(1, "v100-sxm2-16gb", NOW, 2)],
        ),
        (["Plan,Price/GPU/hr", "8x\xa0NVIDIA\xa0H100\xa0SXM,3"], [(8, H100, NOW, 24)]),
        (["gpu,gpu_count,hourly_price,per_gpu", "H100 SXM,8,3,yes"], [(8, H100, NOW, 24)]),
        (["gpu,gpu_count,hourly_price,Bus", "H100,1,2,PCIe"], [(1, "h100-pcie-80gb", NOW, 2)]),
        (["GPU,GPUs,On-demand,Spot", "L4,1,2,1"], [(1, "l4", NOW, 2), (1, "l4", "spot", 1)]),
        (["GPU,GPUs,Linux On Demand cost", "L4,1,$0.80 hourly"], [(1, "l4", NOW, 0.8)]),
        (["GPU,VRAM,Secure Cloud,Storage", "L4,24 GB,$0.45/hr,$0.01/hr"], [(1, "l4", NOW, 0.45)]),
        (
            ["GPU,GPUs,Price/hr,Type", "L4,1,1,Spot instance", "L4,1,2,Standard"],
            [(1, "l4", "spot", 1), (1, "l4", NOW, 2)],
        ),
        (["GPU,GPUs,On-demand", "L4,1,\uff12"], [(1, "l4", NOW, 2)]),
        (["GPU,Price", "Nvidia H100 SXM,$0.001 / sec"], [(1, H100, NOW, 3.6)]),
        (
            ["| Hardware | GPU | Price/min |", "|---|---|---|", "| Nvidia L4 | 4x | 0.05 |"],
            [(4, "l4", NOW, 3)],
        ),
        (
            ["GPU Model;Anzahl;GPUs;On-Demand (€/GPU/h);Spot (€/GPU/h)", "H100 SXM;1;8;2,50;1,25"],
            [(8, H100, NOW, 20), (8, H100, "spot", 10)],
        ),
    ],
)
def test_a_list_is_read_as_its_provider_prints_it(read, lines, offers):
    prices = read(*lines).prices
    assert [(each.gpu_count, each.gpu, each.plan, each.hourly_price) for each in prices] == offers
    assert {each.provider for each in prices} == {"northwind"}
    assert {each.currency for each in prices} == {"EUR" if "€" in lines[0] else "USD"}


@pytest.mark.parametrize(
    "lines",
    [
        [
            "GPU,GPUs,On-Demand Price/hr,1-yr Reserved Instance Effective Hourly,3-yr Reserved",
            "L4,1,1,0.7,0.5",
        ],
        ["GPU,GPUs,Price/hr,Offer", "L4,1,1,On-Demand", "L4,1,0.7,1-year reserved", "L4,1,0.5,reserved_36m"],
        ["GPU,GPUs,Price/hr,Term", "L4,1,1,On-Demand", "L4,1,0.7,1yr", "L4,1,0.5,36"],
    ],
)
def test_a_commitment_keeps_its_term(read, lines):
    assert [(each.plan, each.commitment_months, each.hourly_price) for each in read(*lines).prices] == [
        (NOW, 0, 1),
        ("committed", 12, 0.7),
        ("committed", 36, 0.5),
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["GPU,VRAM,GPUs,Price/hr", "A100 SXM,80,2,3"], "each GPU or of all"),
        (["GPU,GPUs,GPU price per hour", "H100,8,3"], "one GPU or for all 8"),
        (["GPU,GPUs,Price/hr", "8x H100,4,3"], "says 8 GPUs"),
        (["Instance Size,GPUs,On-Demand Price/hr", "g.xlarge,1,1"], "names the GPUs"),
        (["GPU,Price/hr", "H100,24"], "a lot for one GPU"),
        (["GPU,GPUs,On-demand", "L4,1,450"], "a lot for an hour"),
        (["gpu,gpu_count,hourly_price,unit", "L4,1,450,per month"], "a day or longer"),
        (["gpu,gpu_count,hourly_price,unit", "L4,1,1,per slice"], "Row 2, unit"),
        (["GPU,GPUs,Price/hr,Cost/hr", "L4,1,1,2"], "two columns give"),
        (["GPU,GPUs,Price/hr,Tier", "L4,1,1,Secure", "L4,1,2,Community"], "prices the same thing"),
        (["GPU,GPUs,Price/hr", "K80,1,1"], "Row 2: left out. 'K80' is not a known GPU"),
    ],
)
def test_what_could_be_misread_is_refused(read, lines, message):
    with pytest.raises(Refusal, match=message):
        read(*lines)


def test_a_list_with_no_provider_asks_for_one(read):
    with pytest.raises(Refusal, match="--provider"):
        read("GPU,GPUs,Price/hr", "L4,1,1", provider=None)


def test_a_plan_that_has_no_price_is_told(read):
    assert "Row 2: no price under 'On-demand'." in read("GPU,GPUs,On-demand,Spot", "L4,1,#REF!,0.3").notices


def test_every_row_left_out_and_every_assumption_is_told(read):
    found = read("GPU,Price/hr", "L4,1", "B200,Contact us", "K80,1", "H200,-", "8x H100 SXM,2.5")
    for phrase in ("Row 2: taken to be one GPU", "Rows 3 and 5: left out", "Row 4: left out", "per GPU-hour"):
        assert phrase in " ".join(found.notices)


@pytest.mark.parametrize(
    ("caption", "price", "currency"),
    [
        ("All prices in EUR per GPU per hour", 24, "EUR"),
        ("Rates (£/GPU/hr)", 24, "GBP"),
        ("Prices are per GPU-hour. Billed per second.", 24, "USD"),
        ("Prices in CAD ($) per node", 3, "CAD"),
        ("* Storage is $0.10 per GB per month", 3, "USD"),
        ("CAD workstations at our Euro site. Setup is €200.", 3, "USD"),
        ("Note: 1 EUR = 1.08 USD", 3, "USD"),
    ],
)
def test_a_title_or_a_footnote_holds_for_every_row(read, caption, price, currency):
    table = ["GPU,GPUs,On-demand", "H100 SXM,8,3"]
    for lines in ([caption, *table], [*table, f"* {caption}"]):
        assert [(each.hourly_price, each.currency) for each in read(*lines).prices] == [(price, currency)]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["Prices per month", "GPU,GPUs,On-demand", "T4,8,300"], "for a day or longer"),
        (["In thousands of dollars", "gpu,gpu_count,system_price", "H100 SXM,8,265"], "in thousands"),
        (["Prices in cents", "GPU,Price per hour", "T4,15"], "or cents"),
        (["gpu,qty,price", "RTX 4090,4,7200"], "for one card or for all 4"),
        (["Quotes (kEUR)", "gpu,gpu_count,system_price", "H100 SXM,8,265"], "in thousands"),
    ],
)
def test_a_title_in_another_unit_is_refused(read, lines, message):
    with pytest.raises(Refusal, match=message):
        read(*lines)


def test_a_title_or_a_section_gives_the_plan(read):
    found = read(
        *("Spot instances", "GPU,GPUs,Price per hour", "T4,1,0.2"),
        *("1-year reserved pricing,,", "T4,1,0.3", "On-demand,,", "T4,1,0.5"),
    )
    assert [(each.plan, each.commitment_months, each.hourly_price) for each in found.prices] == [
        ("spot", 0, 0.2),
        ("committed", 12, 0.3),
        (NOW, 0, 0.5),
    ]


def test_an_apis_own_list_takes_the_provider_given(read):
    [price] = read("Model,Input,Output", "gpt-4o,2.5,10").prices
    assert (price.provider, price.input_price, price.output_price) == ("northwind", 2.5, 10)
