"""GPUs as drivers, schedulers, clouds and shops print them."""

import pytest

from pricing.gpu_names import match_gpu
from pricing.gpu_spellings import split_count
from pricing.names import UnknownName

A100_80 = "a100-pcie-80gb a100-sxm4-80gb"


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("NVIDIA GH200 480GB", "gh200-96gb"),
        ("GH100 [GH200 120GB / 480GB]", "gh200-96gb"),
        ("GB202GL [RTX PRO 6000 Blackwell Max-Q Workstation Edition]", "rtx-pro-6000-max-q"),
        ("3D controller [0302]: NVIDIA Corporation GH100 [H100 SXM5 80GB] [10de:2330]", "h100-sxm5-80gb"),
        ("GH100 [H100L 94GB]", "h100-nvl-94gb"),
        ("TU102 [GeForce RTX 2080 Ti Rev. A] (rev a1)", "rtx-2080-ti"),
        ("TU102 [TITAN RTX]", "titan-rtx"),
        ("[AMD/ATI] Aqua Vanjaram [Instinct MI300X VF]", "mi300x"),
        ("AMD Instinct MI300X VF", "mi300x"),
        ("GPU 0: NVIDIA A100-SXM4-40GB (UUID: GPU-1234)", "a100-sxm4-40gb"),
        ("nvidia.com/gpu.product=Tesla-T4", "t4"),
        ("NVIDIA L4 23034MiB", "l4"),
        ("NVIDIA A10-24Q", "a10"),
        ("gres/gpu:a100_80g", A100_80),
        ("a100-pcie-40", "a100-pcie-40gb"),
        ("gpu:v100-32:1", "v100-pcie-32gb v100-sxm2-32gb"),
        ("nvidia-tesla-a100", "a100-sxm4-40gb"),
        ("nvidia-h100-mega-80gb", "h100-sxm5-80gb"),
        ("nvidia-tesla-t4-vws", "t4"),
        ("A100 80GB NVLINK", "a100-sxm4-80gb"),
        ("H100-80G-PCIe-NVLink", "h100-pcie-80gb"),
        ("A100 [80GB]", A100_80),
        ("RTX 4070S Ti", "rtx-4070-ti-super"),
        ("RTX 6000 24GB", "quadro-rtx-6000"),
        ("RTX 4090 PCIe 4.0 x16", "rtx-4090"),
        ("ASUS TUF Gaming GeForce RTX 4090 OC 24GB GDDR6X", "rtx-4090"),
    ],
)
def test_a_printed_name_finds_its_gpus(catalog, name, members):
    assert match_gpu(catalog, name).members == tuple(members.split())


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("NVIDIA GeForce RTX 5090 Laptop GPU", "no laptops"),
        ("GB203M [GeForce RTX 5090 Max-Q / Mobile]", "no laptops"),
        ("RTX 2070 Super with Max-Q Design", "no laptops"),
        ("NVIDIA RTX PRO 5000 Blackwell Generation Laptop GPU", "no laptops"),
        ("NVIDIA-A100-SXM4-40GB-MIG-1g.5gb", "share of a GPU"),
        ("nvidia_a100_3g.40gb", "share of a GPU"),
        ("Tesla-T4-SHARED", "share of a GPU"),
        ("NVIDIA A10-4Q", "share of a GPU"),
        ("GRID A100D-40C", "share of a GPU"),
        ("8x H100", "give the 8 as the count"),
        ("gpu:a100:4", "give the 4 as the count"),
        ("RTX 6000 48GB", "several different cards"),
        *((name, "GPU. /v1/gpus") for name in ("K80", "A16", "H20", "H800", "Gaudi 2", "RTX 4500 Ada")),
        ("Tesla P100-SXM2-16GB", "GPU. /v1/gpus"),
        ("Navi 31 [Radeon RX 7900 XT/7900 XTX/7900M]", "not a known GPU"),
    ],
)
def test_another_gpu_is_neither_taken_nor_suggested(catalog, name, why):
    with pytest.raises(UnknownName, match=why) as refused:
        match_gpu(catalog, name)
    assert "Did you mean" not in str(refused.value) or "7900" in name


@pytest.mark.parametrize(
    ("name", "suggested"),
    [
        ("Tesla V100S-PCIE-32GB", "V100 PCIe 32 GB or V100 PCIe 16 GB"),
        ("NVIDIA GH200 144G HBM3e", "GH200"),
        ("RTX 4090 D", "RTX 4090"),
        ("DGX Sprak", "DGX Spark"),
    ],
)
def test_a_suggestion_is_of_the_same_family_and_form(catalog, name, suggested):
    with pytest.raises(UnknownName, match=rf"Did you mean {suggested}\?"):
        match_gpu(catalog, name)


@pytest.mark.parametrize("name", ["8x H100", "8 × H100", "8xH100", "H100 x8", "H100:8", "H100 (8 GPUs)"])
def test_a_count_is_parted_from_the_name(name):
    assert split_count(name) == (8, "H100")
