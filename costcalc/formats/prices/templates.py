"""An example of each kind of price file, to fill in. The prices are made up."""

TEMPLATES = {
    "offers": """\
provider,instance,region,plan,gpu,gpu_count,hourly_price,commitment_months,upfront_price,currency,date,note
aws,p5.48xlarge,us-east-1,on_demand,H100 SXM,8,44.00,,,USD,2026-11-20,Made up: the price is for all 8 GPUs
Campus Cloud,gpu.large,,committed,L40S,4,2.80,12,1500,EUR,2026-11-20,Made up: a provider of your own
""",
    "hardware": """\
gpu,condition,gpu_price,system_price,gpu_count,currency,date,note
RTX 5090,new,3100,,,USD,2026-11-20,Made up: one card
H100 SXM,new,,265000,8,USD,2026-11-20,Made up: a whole server
""",
    "electricity": """\
location,sector,price_per_kwh,currency,date,note
US-CA,commercial,0.19,USD,2026-11-20,Made up: one sector
DE,,0.21,EUR,2026-11-20,Made up: every sector
""",
    "discounts": """\
provider,plan,discount,date,note
azure,,15%,2026-11-20,Made up: every plan and also storage and egress
gcp,on_demand,10%,2026-11-20,Made up: one plan
""",
    "api": """\
provider,model,input_price,cached_input_price,output_price,currency,date,note
together,llama-3.3-70b,0.60,,0.70,USD,2026-11-20,Made up: prices are for a million tokens
Campus Cloud,gpt-oss-120b,0.12,0.03,0.50,EUR,2026-11-20,Made up: a provider of your own
""",
}
