"""Every question that is asked with fields alone. Uploads have routes of their own."""

from costcalc.api.compare import COMPARE
from costcalc.api.listings import LISTINGS
from costcalc.api.memory import MEMORY
from costcalc.api.power_limit import POWER_LIMIT
from costcalc.api.question import Question
from costcalc.api.rankings import RANKINGS
from costcalc.api.upgrade import UPGRADE

QUESTIONS: tuple[Question, ...] = (COMPARE, RANKINGS, MEMORY, POWER_LIMIT, UPGRADE, *LISTINGS)
