"""Small made-up replies in each feed's format, and the catalog that they are merged into."""

import datetime
from dataclasses import dataclass

from pricing.rows import ApiPrice, ElectricityPrice, ExchangeRate, Offer
from tests.pricing.feeds.stand_in import Reply

OLD = datetime.date(2026, 3, 1)
TODAY = datetime.date(2026, 3, 20)
H100 = "h100-sxm5-80gb"
ND96 = "Standard_ND96isr_H100_v5"
KEYS = {
    "LAMBDA_API_KEY": "secret/lambda+key",
    "EIA_API_KEY": "secret/eia+key",
    "EBAY_API_KEY": "app:secret/ebay",
}


def old_offer(provider, instance, region, count, price, plan="on_demand", **more):
    columns = {"source": "an earlier list", "date": OLD, "feed": provider, **more}
    return Offer(provider, instance, region, plan, H100, count, price, **columns)


OLD_TABLES = {
    Offer: [
        old_offer("aws", "p5.48xlarge", "us-east-1", 8, 60.0),
        old_offer("azure", ND96, "eastus", 8, 100.0),
        old_offer("azure", ND96, "eastus", 8, 20.0, "spot"),
        old_offer("azure", ND96, "eastus", 8, 60.0, "committed", commitment_months=12),
        old_offer("oci", "BM.GPU.H100.8", "", 8, 72.0),
        old_offer("gcp", "a3-highgpu-8g", "us-central1", 8, 88.0, feed="skypilot"),
        old_offer("lambda", "gpu_8x_h100_sxm5", "", 8, 32.0),
        old_offer("runpod", "1x H100 SXM Secure", "", 1, 4.0),
        old_offer("crusoe", "1x H100 SXM", "", 1, 4.5, feed="gpurentalprices"),
        old_offer("vast", "1x H100 SXM", "", 1, 3.5, marketplace=True),
    ],
    ElectricityPrice: [
        ElectricityPrice(place, "commercial", 0.25, currency, "2024", "old", OLD.replace(2025), feed=feed)
        for place, currency, feed in (("DE", "EUR", "eurostat"), ("US-CA", "USD", "eia"))
    ],
    ApiPrice: [
        ApiPrice("deepinfra", "llama-3.3-70b", 0.2, None, 0.4, "old", OLD),
        ApiPrice("groq", "llama-3.3-70b", 0.6, None, 0.8, "old", OLD),
    ],
    ExchangeRate: [ExchangeRate(*rate, "old", OLD) for rate in (("EUR", 1), ("USD", 1.1), ("CHF", 0.9))],
}


def aws(*prices):
    rows = {
        name: {"Instance Type": name, "price": price, "Operating System": "Linux"} for name, price in prices
    }
    return {"regions": {"US East (N. Virginia)": rows}}


def azure_item(price, meter="ND96isrH100v5", **more):
    return {
        "armSkuName": ND96,
        "armRegionName": "eastus",
        "retailPrice": price,
        "currencyCode": "USD",
        "unitOfMeasure": "1 Hour",
        "meterName": meter,
        "productName": "Virtual Machines NDsr H100 v5 Series",
        "type": "Consumption",
        **more,
    }


def azure(*items, link=None):
    return {"Items": list(items), "NextPageLink": link}


def oci_item(part, name, price):
    prices = [{"currencyCode": "USD", "prices": [{"model": "PAY_AS_YOU_GO", "value": price}]}]
    return {
        "partNumber": part,
        "displayName": name,
        "metricName": "GPU Per Hour",
        "serviceCategory": "Compute - GPU",
        "currencyCodeLocalizations": prices,
    }


def runpod_type(name, memory_gb, price, **more):
    return {
        "id": name,
        "memoryInGb": memory_gb,
        "secureCloud": True,
        "securePrice": price,
        "maxGpuCountSecureCloud": 2,
        "communityCloud": False,
        "communityPrice": 0.5,
        **more,
    }


def runpod(*types):
    return {"data": {"gpuTypes": list(types)}}


RUNPOD_REST = {
    "gpus": [
        {
            "id": "NVIDIA H100 80GB HBM3",
            "memory": 80,
            "secure": True,
            "community": True,
            "price": {"secure": 4.2, "community": 3.0},
            "maxCount": {"secure": 2, "community": 1},
        },
        {"id": "unknown", "memory": 0, "secure": False, "community": False, "price": None},
    ]
}


def vast_listing(price, **more):
    listing = {"gpu_name": "H100 SXM", "gpu_ram": 81559, "num_gpus": 2, "dph_total": price, "min_bid": 3.0}
    return listing | {"verification": "verified", "rentable": True, **more}


def lambda_types(*types):
    names = ("name", "gpu_description", "price_cents_per_hour")
    return {
        "data": {
            each[0]: {"instance_type": dict(zip(names, each, strict=True)) | {"specs": {"gpus": gpus}}}
            for gpus, *each in types
        }
    }


def vms(*rows):
    header = "InstanceType,AcceleratorName,AcceleratorCount,Region,AvailabilityZone,Price,SpotPrice"
    return "".join(f"{line}\n" for line in (header, *rows))


VMS = {
    "gcp": vms(
        "a3-highgpu-8g,,,us-central1,a,10,4",
        ",H100,8,us-central1,a,80,26",
        "n1-standard-8,,,us-central1,a,0.19,",
        ",T4,1,us-central1,a,0.35,",
        ",T4,1,us-central1,b,0.30,",
    ),
    "nebius": vms("cpu-d3,,0,eu-north1,,0.1,", "gpu-h100-sxm_8gpu,H100,8,eu-north1,,24,10"),
    "verda": vms("1H100.80S.32V,H100,1.0,FIN-02,,,1.5"),
    "aws": vms("p5.48xlarge,H100,8.0,us-east-1,az1,55.04,30", "p5.48xlarge,H100,8.0,us-east-1,az2,55.04,25"),
    "lambda": vms(*(f"gpu_8x_h100_sxm5,H100,8.0,{region},,34," for region in ("us-east-1", "us-west-1"))),
}


def skypilot(request):
    return VMS.get(request.path.split("/")[-2]) or Reply(status=404)


def rental(provider, gpu, price, **more):
    row = {"provider": provider, "gpu": gpu, "vram_gb": 80, "usd_hr": price, "kind": "on-demand"}
    return row | {"fetched_at": "2026-03-19T06:00:00Z", "source_url": "https://example.com/prices", **more}


def rentals(*rows, **providers):
    return {"date": "2026-03-19", "offers": list(rows), "providers": providers}


def eurostat_table(band, tax, values):
    axes = {"nrg_cons": [band], "tax": [tax], "currency": ["EUR"], "geo": ["DE", "EL", "EA"]}
    axes["time"] = ["2025-S1", "2025-S2"]
    return {
        "id": list(axes),
        "size": [len(codes) for codes in axes.values()],
        "dimension": {
            name: {"category": {"index": {code: at for at, code in enumerate(codes)}}}
            for name, codes in axes.items()
        },
        "value": values,
    }


def eurostat(request):
    [band], [tax] = request.query["nrg_cons"], request.query["tax"]
    germany = {"KWH2500-4999": 0.39, "MWH20-499": 0.27, "MWH500-1999": 0.22}[band]
    return eurostat_table(band, tax, {"2": 0.21, "1": germany, "0": 0.3, "5": 0.29})


def ecb(day="2026-03-19", **rates):
    cubes = "".join(f'<Cube currency="{code}" rate="{rate}"/>' for code, rate in rates.items())
    return (
        '<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" '
        'xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">'
        f'<Cube><Cube time="{day}">{cubes}</Cube></Cube></gesmes:Envelope>'
    )


def eia_month(period, cents, state="CA"):
    unit = "cents per kilowatt-hour"
    return {"period": period, "stateid": state, "sectorid": "COM", "price": cents, "price-units": unit}


def eia(*rows, total=None):
    return {"response": {"total": str(total or len(rows)), "data": list(rows)}}


@dataclass(frozen=True)
class Sample:
    good: object
    empty: object
    price_field: str


def ebay_item(price, title="NVIDIA GeForce RTX 4090 24GB", condition="3000", currency="USD"):
    return {"title": title, "conditionId": condition, "price": {"value": str(price), "currency": currency}}


def ebay(*items, country="US"):
    """Answers the request for a token, and finds these in that country's search for an RTX 4090."""

    def answer(request):
        if request.method == "POST":
            return {"access_token": "v^1.1#" + "t" * 2000, "expires_in": 7200}
        site = request.headers["X-EBAY-C-MARKETPLACE-ID"]
        found = items if (request.query["q"], site) == (["rtx 4090"], f"EBAY_{country}") else ()
        return {"total": len(found), "itemSummaries": found} if found else {"total": 0}

    return answer


def listing(provider, input_price, output_price, **more):
    prices = {"input_cost_per_token": input_price, "output_cost_per_token": output_price}
    return {"litellm_provider": provider, "mode": "chat", **prices, **more}


SAMPLES = {
    "ebay": Sample(ebay(*map(ebay_item, (2800, 2900, 3300))), ebay(), '"price"'),
    "aws": Sample(
        aws(("p5.48xlarge", "55.0400000000"), ("g6f.large", "0.2"), ("m5.large", "0.1")), aws(), '"price"'
    ),
    "azure": Sample(
        azure(
            azure_item(98.32),
            azure_item(102.7, productName="Virtual Machines NDsr H100 v5 Series Windows"),
            azure_item(18.17, "ND96isrH100v5 Spot"),
            azure_item(
                17.0, "ND96isrH100v5 Spot", productName="Virtual Machines NDsr H100 v5 Series Windows"
            ),
            azure_item(19.66, "ND96isrH100v5 Low Priority"),
            azure_item(90.0, type="DevTestConsumption"),
            azure_item(120.0, armRegionName="usgovvirginia"),
            azure_item(0.45, armSkuName="Standard_NV6ads_A10_v5"),
            azure_item(551221, type="Reservation", reservationTerm="1 Year"),
        ),
        azure(),
        "retailPrice",
    ),
    "oci": Sample(
        {"items": [oci_item("B98415", "H100", 10), oci_item("B1", "NVIDIA AI Enterprise - H100", 2.5)]},
        {"items": []},
        '"value"',
    ),
    "runpod": Sample(
        runpod(runpod_type("NVIDIA H100 80GB HBM3", 80, 4.4, secureSpotPrice=2.5)), runpod(), "securePrice"
    ),
    "vast": Sample(
        {"offers": [*map(vast_listing, (5, 6, 10)), vast_listing(1, verification="unverified")]},
        {"offers": []},
        "dph_total",
    ),
    "lambda": Sample(
        lambda_types((8, "gpu_8x_h100_sxm5", "H100 (80 GB SXM5)", 3672), (0, "cpu_4x", "N/A", 20)),
        lambda_types(),
        "price_cents_per_hour",
    ),
    "skypilot": Sample(skypilot, vms(), ",Price"),
    "gpurentalprices": Sample(
        rentals(
            rental("voltagepark", "h100", 2.5, min_gpus=8),
            rental("tensordock", "h100-sxm", 2.25),
            rental("aws", "h100-sxm", 12.29),
            rental("together", "h100", 6.5, kind="serverless"),
        ),
        rentals(),
        "usd_hr",
    ),
    "eurostat": Sample(eurostat, eurostat_table("MWH20-499", "X_VAT", {}), '"value"'),
    "litellm": Sample(
        {
            "sample_spec": {"litellm_provider": "one of a list", "mode": "one of: chat, embedding"},
            "deepinfra/meta-llama/Llama-3.3-70B-Instruct": listing("deepinfra", 2.3e-7, 4e-7),
            "deepinfra/meta-llama/Llama-3.3-70B-Instruct-Turbo": listing("deepinfra", 1e-7, 3.2e-7),
            "groq/llama-3.3-70b": listing("groq", 5.9e-7, 7.9e-7, deprecation_date="2026-03-10"),
            "meta.llama3-3-70b-instruct-v1:0": listing("bedrock_converse", 7e-7, 7e-7),
            "bedrock/eu-west-1/meta.llama3-3-70b-instruct-v1:0": listing("bedrock", 6e-7, 6e-7),
            "fireworks_ai/models/deepseek-v3p1": listing("fireworks_ai", 5e-7, 1.5e-6),
            "fireworks_ai/models/qwen3-8b": listing("fireworks_ai", 2e-7, 2e-7),
            "nscale/Qwen/Qwen2.5-Coder-7B-Instruct": listing("nscale", 1e-8, 3e-8),
            "gpt-9": listing("openai", 2e-6, 1e-5, cache_read_input_token_cost=1e-7),
            "gpt-9-2026-01-01": listing("openai", 2e-6, 1e-5),
            "azure_ai/gpt-9": listing("azure_ai", 2e-6, 1e-5),
            "gpt-embedding": listing("openai", 2e-8, 0, mode="embedding"),
            "reseller/llama-3.3-70b": listing("reseller", 1e-8, 1e-8),
        },
        {},
        "input_cost_per_token",
    ),
    "ecb": Sample(ecb(USD="1.0850", GBP="0.8500"), ecb(), " rate"),
    "eia": Sample(
        eia(eia_month("2025-12", "20"), eia_month("2025-11", "30"), eia_month("2025-12", "19", "NEW")),
        eia(),
        '"price"',
    ),
}
