"""The bundled GPUs, their names and their prices."""

import pytest

from pricing.defaults import Default
from pricing.gpu_names import match_gpu
from pricing.gpus import Gpu, gpu_table
from pricing.hardware import current_prices
from pricing.names import UnknownName
from pricing.own import effective
from pricing.performance.speeds import TokenTime
from pricing.rows import HardwarePrice


def test_the_catalog_spans_old_and_new(catalog):
    assert len(gpu_table(catalog).by_id) == len(catalog.rows(Gpu)) >= 80
    names = ("GTX 1650", "P100", "Radeon VII", "RTX 5090", "H200", "B200", "MI300X")
    assert len({match_gpu(catalog, name).usual for name in names}) == len(names)


@pytest.mark.parametrize("table", [Gpu, HardwarePrice, Default])
def test_every_row_has_a_source_and_a_date(catalog, table):
    assert all(row.source and row.date for row in catalog.rows(table))


def test_specifications_are_whole(catalog):
    for gpu in catalog.rows(Gpu):
        assert min(gpu.vram_gb, gpu.bandwidth_gb_s, gpu.board_power_w, gpu.fp32_tflops) > 0, gpu.id
        assert (gpu.compute_capability is not None) == (gpu.vendor == "NVIDIA"), gpu.id
        assert gpu.launch_price is None or (gpu.launch_price > 0 and gpu.launch_price_source), gpu.id


def test_prices_are_of_known_gpus_and_near_their_peers(catalog):
    for row in catalog.rows(HardwarePrice):
        assert row.gpu in gpu_table(catalog).by_id
        assert min(row.price, row.count) > 0
    for row in effective.hardware_prices(catalog):
        prices = current_prices(catalog, row.country)
        current = {(each.gpu, each.condition, each.system_gpus): each.price for each in prices}
        # Abroad, the series go back to before the shortage.
        least = 0.5 if row.country == "US" else 0.3
        assert least < row.price / current[row.gpu, row.condition, row.system_gpus] < 2 or row.note, row


@pytest.mark.parametrize(
    ("name", "gpu", "usable_gb"),
    [
        ("Apple Mac Studio M3 Ultra 512 GB", "mac-studio-m3-ultra-512gb", 384),
        ("M4 Max", "mac-studio-m4-max-128gb", 96),
        ("mac mini", "mac-mini-m5-pro-64gb", 48),
        ("Mac Studio M5 Max 48GB", "mac-studio-m5-max-48gb", 36),
        ("Strix Halo", "ryzen-ai-max-395-128gb", 124),
        ("AMD Ryzen AI Max+ 395 64GB", "ryzen-ai-max-395-64gb", 48),
    ],
)
def test_whole_machines_go_by_the_names_that_people_use(catalog, name, gpu, usable_gb):
    table = gpu_table(catalog)
    assert match_gpu(catalog, name).usual == gpu
    machine = table.by_id[gpu]
    assert machine.vram_gb == usable_gb
    assert machine.wall_power_w > machine.wall_idle_w > 0
    assert machine.suits("llm_generation")
    assert not machine.suits("training")
    assert not table.has_cuda[table.index[gpu]]
    assert not table.outdated[table.index[gpu]]


@pytest.mark.parametrize(
    ("gpu", "measured"),
    [
        ("mac-studio-m5-max-64gb", 119.92),
        ("mac-studio-m3-ultra-512gb", 92.14),
        ("ryzen-ai-max-395-64gb", 55.73),
    ],
)
def test_whole_machines_generate_at_their_chips_measured_pace(catalog, gpu, measured):
    [row] = (row for row in catalog.rows(TokenTime) if row.gpu == gpu)
    # Llama 2 7B at Q4_0, from llama.cpp's discussion 4167 and kyuz0/amd-strix-halo-toolboxes.
    time_ms = 3.8 * row.read_ms_per_gb + 7.6 * row.compute_ms_per_b + row.overhead_ms
    assert 1000 / time_ms == pytest.approx(measured, rel=0.1)


def test_every_name_of_a_gpu_finds_it(catalog):
    for gpu in catalog.rows(Gpu):
        assert match_gpu(catalog, gpu.id).members == (gpu.id,)
        for name in (gpu.name, *gpu.aliases):
            assert gpu.id in match_gpu(catalog, name).members, name


@pytest.mark.parametrize("name", ["4090", "RTX4090", "rtx-4090", "NVIDIA GeForce RTX 4090", " rtx 4090 24GB"])
def test_case_spacing_and_vendor_do_not_matter(catalog, name):
    assert match_gpu(catalog, name).members == ("rtx-4090",)


def test_no_name_matches_by_prefix(catalog):
    names = ("A10", "A10G", "A100", "L4", "L40", "L40S", "4070", "4070 Ti")
    members = [member for name in names for member in match_gpu(catalog, name).members]
    assert len(members) == len(set(members))
    with pytest.raises(UnknownName):
        match_gpu(catalog, "RTX 409")


def test_a_name_of_several_generations_is_refused_with_the_candidates(catalog):
    with pytest.raises(UnknownName, match=r"Quadro RTX 6000.*RTX A6000.*RTX 6000 Ada.*RTX PRO 6000"):
        match_gpu(catalog, "RTX 6000")
