"""What a cloud bill's rows count for."""

import pytest

from costcalc.errors import Refusal

HOUR = "2026-11-01T00:00:00Z,2026-11-01T01:00:00Z"
AWS = (
    "lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/LineItemType,lineItem/ProductCode,lineItem/UsageType,"
    "lineItem/UsageAmount,lineItem/UnblendedCost,reservation/EffectiveCost,reservation/UnusedRecurringFee"
)
FOCUS = (
    "ChargePeriodStart,ChargePeriodEnd,ChargeCategory,CommitmentDiscountStatus,ChargeDescription,"
    "ConsumedQuantity,ConsumedUnit,BilledCost,EffectiveCost,BillingCurrency"
)
AZURE = "Datum (Date),ChargeType,PricingModel,MeterCategory,MeterName,UnitOfMeasure,Quantity,Cost"
GOOGLE = "usage_start_time,usage_end_time,sku_description,usage_amount,usage_unit,cost"
T4 = "NC4as T4 v3"


def aws(*rows):
    return [AWS, f"{HOUR},Usage,AmazonEC2,USW2-BoxUsage:g5.xlarge,1,1,,", *(f"{HOUR},{row}" for row in rows)]


def focus(*rows):
    return [
        FOCUS,
        f"{HOUR},Usage,,g5.xlarge Instance Hour,1,Hours,1,1,USD",
        *(f"{HOUR},{row}" for row in rows),
    ]


def azure(*rows):
    return [AZURE, *(f"2026-11-01,{row}" for row in rows)]


@pytest.mark.parametrize(
    ("lines", "gpu_hours", "spend"),
    [
        (aws("Usage,ElasticMapReduce,BoxUsage:g5.xlarge,1,0.3,,"), 1, 1),
        (aws("Usage,AmazonEKS,EKS-Auto:g5.xlarge-management-hours,1,0.1,,"), 1, 1),
        (aws("Credit,AmazonEC2,BoxUsage:g5.xlarge,1,-1,,"), 1, 1),
        (aws("EdpDiscount,AmazonEC2,BoxUsage:g5.xlarge,1,-0.1,,"), 1, 0.9),
        (
            aws("Usage,AmazonEC2,UnusedBox:g5.xlarge,1,1,,", "Usage,AmazonEC2,Reservation:g5.xlarge,2,0,,"),
            1,
            2,
        ),
        (aws("Usage,AmazonSageMaker,USE1-Train:ml.p4d.24xlarge,0.5,15,,"), 5, 16),
        (
            aws("Usage,AmazonEC2,BoxUsage:g3.8xlarge,1,2,,", "Usage,AmazonEC2,BoxUsage:inf2.xlarge,1,9,,"),
            3,
            3,
        ),
        (
            aws(
                "RIFee,AmazonEC2,HeavyUsage:g5.xlarge,2,1.2,,0.6",
                "DiscountedUsage,AmazonEC2,BoxUsage:g5.xlarge,1,0,0.6,",
            ),
            2,
            2.2,
        ),
        (
            aws(
                "RIFee,AmazonEC2,HeavyUsage:g5.xlarge,1,0.6,,",
                "DiscountedUsage,AmazonEC2,BoxUsage:g5.xlarge,1,0,,",
            ),
            2,
            1.6,
        ),
        (focus("Adjustment,,g5.xlarge Instance Hour,1,Hours,-0.1,-0.1,USD"), 1, 0.9),
        (
            aws("Usage,AmazonEC2,BoxUsage:p4d.24xl,1,30,,", "Usage,AmazonEC2,BoxUsage:g6f.xlarge,8,2,,"),
            10,
            33,
        ),
        (focus("Usage,,Windows without licenses g5.xlarge Instance Hour,1,Hours,1,1,USD"), 2, 2),
        (focus("Usage,,Compute - GPU - A10,8,GPU_HOURS,16,16,USD"), 9, 17),
        (focus("Usage,,8x H100 SXM GPU instance,1,Hours,24,24,USD"), 9, 25),
        (focus("Usage,,NVIDIA HGX H100 node (8 GPUs),1,Hours,24,24,USD"), 9, 25),
        (focus("Usage,,Nvidia Tesla T4 GPU Sole Tenancy Premium,8,Hours,1,1,USD"), 1, 1),
        (focus("Usage,,Data out of g5.xlarge,8,GB,1,1,USD"), 1, 1),
        (azure("Usage,,Virtual Machines,NV6ads A10 v5,1 Hour,24,12"), 4, 12),
        (azure("Usage,,Virtual Machines,ND96asr_A100_v4,1 Hour,2,54"), 16, 54),
        (azure("Usage,,Azure Container Apps,Standard NC T4 v3 GPU Usage,1 Second,7200,1"), 2, 1),
        (focus("Usage,,g5.xlarge,0.03125,Days,1,1,USD"), 1.75, 2),
        (focus("Usage,,g5.xlarge,1,Units/Hour,1,1,USD"), 2, 2),
        (azure(f"Usage,OnDemand,Virtual Machines,{T4},1/Hour,24,12"), 24, 12),
        (
            [
                f"{AWS},lineItem/NetUnblendedCost",
                f"{HOUR},Usage,AmazonEC2,BoxUsage:g5.xlarge,1,1,,,0.9",
                f"{HOUR},EdpDiscount,AmazonEC2,BoxUsage:g5.xlarge,1,-0.1,,,",
            ],
            1,
            0.9,
        ),
        (focus("Usage,Unused,g5.xlarge reservation,NULL,NULL,0,0.6,USD"), 1, 1.6),
        (
            focus(
                "Purchase,,g5.xlarge for a year,NULL,NULL,5000,0,USD",
                "Usage,Used,g5.xlarge,1,Hours,0,0.6,USD",
            ),
            2,
            1.6,
        ),
        (focus("Usage,,Nvidia L4 GPU running in Americas,7200,Seconds,1.2,1.2,USD"), 3, 2.2),
        (
            azure(
                f"Usage,Spot,Virtual Machines,{T4} Spot,1 Hour,24,5",
                f"Usage,,Virtual Machines Licenses,{T4},1 Hour,24,3",
            ),
            24,
            5,
        ),
        (
            azure(
                f"Usage,Reservation,Virtual Machines,{T4},1 Hour,24,0",
                "Purchase,Reservation,,Standard_NC4as_T4_v3,,1,8",
            ),
            24,
            8,
        ),
        (
            azure(
                f"Usage,Reservation,Virtual Machines,{T4},1 Hour,12,4",
                f"UnusedReservation,Reservation,,{T4},1 Hour,12,4",
            ),
            12,
            8,
        ),
        (azure(f"Usage,,Virtual Machines,{T4},10 Hours,2.4,12"), 24, 12),
        (azure(f"Usage,,Virtual Machines,{T4},10 Hours,24,12"), 24, 12),
        (
            [
                f"{GOOGLE},credits_type,credits_amount",
                f"{HOUR},Nvidia L4 GPU running in Americas,3600,seconds,1,SUSTAINED_USAGE_DISCOUNT,-0.2",
                f"{HOUR},Nvidia L4 GPU running in Americas,3600,seconds,1,PROMOTION,-0.8",
            ],
            1,
            0.8,
        ),
        (
            [
                f"{GOOGLE},credits",
                f"{HOUR},Nvidia L4 GPU running in Americas,3600,seconds,1,"
                f'"[{{""amount"": -1, ""type"": ""COMMITTED""}}]"',
                f"{HOUR},Commitment v1: Nvidia L4 GPU running in Americas for 1 Year,3600,seconds,0.6,[]",
                *(f"{HOUR},Nvidia L4 GPU running in Americas,{sign}3600,seconds,{sign}1,[]" for sign in "+-"),
            ],
            1,
            0.6,
        ),
    ],
)
def test_hours_and_money_count_once(read, lines, gpu_hours, spend):
    usage = read(*lines)
    assert (usage.gpu_hours, usage.bill.spend) == pytest.approx((gpu_hours, spend))


@pytest.mark.parametrize(
    ("sku", "gpu"),
    [
        ("Nvidia Tesla A100 GPU running in Americas", "A100 SXM4 40 GB"),
        ("Nvidia Tesla A100 80GB GPU attached to Spot Preemptible VMs", "A100 SXM4 80 GB"),
        ("Vertex AI: Training on Nvidia A100 80gb in Iowa", "A100 SXM4 80 GB"),
        ("Nvidia H100 80GB Mega GPU running in Iowa", "H100 SXM"),
        ("A4 Nvidia B200 (1 gpu slice) running in Americas", "B200"),
    ],
)
def test_googles_skus_name_its_version_of_a_card(read, sku, gpu):
    assert read(GOOGLE, f"{HOUR},{sku},3600,seconds,3").gpu_hours_by_gpu == {gpu: 1}


def test_hours_with_no_cost_are_not_priced_at_nothing(read):
    usage = read(*aws("SavingsPlanCoveredUsage,AmazonEC2,BoxUsage:g5.xlarge,1,1.5,,"))
    assert (usage.gpu_hours, usage.paid_per_gpu_hour, usage.notes[0].code) == (2, 1, "usage_cost_missing")


@pytest.mark.parametrize(("cells", "code"), [(",1", "usage_rows_unreadable"), ("1,", "usage_cost_missing")])
def test_a_row_that_lacks_its_hours_or_cost_draws_a_warning(read, cells, code):
    assert read(*aws(f"Usage,AmazonEC2,BoxUsage:g5.xlarge,{cells},,")).notes[0].code == code


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("g5.xlarge,2,Stunden", "usage_rows_unreadable"),
        ("ecs.gn7i-c8g1.2xlarge,2,Hours", "usage_instances_unknown"),
        ("Large GPU machine,2,Hours", "usage_instances_unknown"),
    ],
)
def test_no_gpu_row_is_left_out_in_silence(read, row, code):
    assert [note.code for note in read(*focus(f"Usage,,{row},2,2,USD")).notes] == [code]


def test_an_unknown_gpu_instance_is_named(read):
    usage = read(*aws("Usage,AmazonEC2,BoxUsage:p9.48xlarge,1,99,,"))
    assert (usage.bill.spend, usage.notes[0].code) == (1, "usage_instances_unknown")
    assert "p9.48xlarge" in usage.notes[0].message


def test_a_tax_dated_to_the_months_end_adds_no_idle_days(read):
    assert read(*aws(), "2026-11-01T00:00:00Z,2026-12-01T00:00:00Z,Tax,AmazonEC2,,1,5,,").hours == 1


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([AWS, f"{HOUR},Usage,AmazonEC2,BoxUsage:m5.large,1,1,,"], "no hours of GPU instances"),
        (focus("Usage,,g5.xlarge,1,Hours,1,1,EUR"), "mixes 'EUR' and 'USD'"),
        (aws("Usage,AmazonEC2,BoxUsage:g5.xlarge,1,####,,"), "In row 3, '####'"),
    ],
)
def test_a_bill_that_cannot_be_used_is_refused(read, lines, message):
    with pytest.raises(Refusal, match=message):
        read(*lines)


def hourly(hours, *machines, cost=1):
    header = AWS + ",lineItem/ResourceId" * any(machines)
    return [header] + [
        f"2026-11-01T0{hour}:00:00Z,2026-11-01T0{hour + 1}:00:00Z,"
        f"Usage,AmazonEC2,BoxUsage:g5.xlarge,1,{cost},," + f",{machine}" * bool(machine)
        for hour in hours
        for machine in machines
    ]


@pytest.mark.parametrize(
    ("lines", "gpu_hours", "spend", "said"),
    [
        (hourly(range(4), "i-1", "i-2") + hourly(range(2, 6), "i-1", "i-2"), 12, 12, "counted once"),
        (hourly(range(4), "i-1", "i-2") + hourly(range(2, 6), "i-1", "i-2")[1:], 12, 12, "counted once"),
        (hourly(range(4), "i-1") + hourly(range(4), "i-2"), 8, 8, None),
        (hourly(range(4), "") + hourly(range(4, 6), ""), 6, 6, None),
        (hourly(range(4), "") + hourly(range(2, 6), ""), 8, 8, "may be other machines"),
        (hourly(range(4), "i-1") + hourly([3], "i-1", cost=2), 5, 6, "may be other machines"),
        (hourly(range(2), *["virtualMachineScaleSets/pool"] * 2), 4, 4, "may be other machines"),
    ],
)
def test_exports_that_overlap_count_once_or_draw_a_warning(read, lines, gpu_hours, spend, said):
    usage = read(*lines)
    assert (usage.gpu_hours, usage.bill.spend) == (gpu_hours, spend)
    assert [said in note.message for note in usage.notes] == [True] * bool(said)
