"""What the page calls each group, each choice and each cost line."""

from costcalc.inputs import wording
from costcalc.inputs.request import Request

CHOICES = {
    "training": "Training or fine-tuning",
    "inference": "Serving many requests",
    "llm_generation": "Chatting with an LLM",
    "batch": "Finishes the work sooner",
    "interactive": "Runs the same hours",
    "full": "Full",
    "lora": "LoRA",
    "qlora": "QLoRA",
    "rag": "Answers from documents (RAG)",
    "extraction": "Extraction from text",
    "pure_16bit": "Everything in 16 bits",
    "8bit_optimizer": "An 8-bit optimizer",
    "offload_optimizer": "Offload the optimizer",
    "offload_all": "Offload everything",
    "any": "Either",
    "true": "Yes",
    "false": "No",
    "macrs_5": "MACRS, 5 years",
    "purchase": "Speed per purchase price",
    "ownership": "Speed per cost of owning",
    "rental": "Speed per hourly rent",
    "energy": "Speed per watt",
    "speed": "Speed alone",
    "current": "Today's",
    "launch": "At launch",
}

SIDES = {"api": "API", "rent": "Rent", "buy": "Buy"}

# The codes that the API's messages use, as words in a sentence.
CODES = {
    "llm_generation": "chatting with an LLM",
    "image_generation": "image generation",
    "chunked_loss": "a chunked loss",
    "on_demand": "on demand",
    "straight_line": "straight line",
    "macrs_5": "MACRS",
    "tokens_per_s": "a training speed",
    "capacity_requests_per_s": "its capacity",
    "power_w": "the power while busy",
    "lora": "LoRA",
    "qlora": "QLoRA",
}

LOG_KINDS = {
    "hours": "hourly figures",
    "series": "a time series",
    "jobs": "a job list",
    "nvidia_smi": "nvidia-smi",
    "bill": "a cloud bill",
}

SKIPPED = {
    "job_step": "steps of a job",
    "no_gpus": "no GPUs",
    "not_use": "not for use, such as taxes and credits",
    "duplicate": "duplicates",
    "total": "totals",
}

PLANS = {
    "on_demand": "On demand",
    "spot": "Spot",
    "committed": "Committed",
    "on_demand,spot": "On demand or spot",
    "on_demand,committed": "On demand or committed",
    "on_demand,spot,committed": "Any",
}

AMOUNT_UNITS = {
    "workload.hours_per_day": "hours a day",
    "workload.hours_per_week": "hours a week",
    "workload.hours_per_month": "hours a month",
    "workload.hours_total": "hours in all",
    "workload.utilization": "% of the time",
}

GROUPS = {
    "upgrade": "What you have",
    "workload": "The work",
    "buy": "Buying",
    "rent": "Renting",
    "api": "Calling an API",
    "site": "Electricity and site",
    "finance": "Horizon and tax",
    "ranges": "Ranges of uncertainty",
    "": "Other settings",
}

COST_LINES = {
    "overflow": "Overflow, rented",
    "sale": "Sale of your GPUs",
    "compute": "Hours rented",
    "upfront": "Paid upfront",
    "financing": "Cost of the loan",
    "input": "Input tokens",
    "cached_input": "Cached input tokens",
    "output": "Output tokens",
    "tax": "Effect of tax",
}


def field_label(name: str) -> str:
    return Request.FIELDS[name].label


def cost_label(line: str) -> str:
    return COST_LINES.get(line) or wording.label(line)
