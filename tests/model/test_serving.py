import numpy as np
import pytest

from costcalc.model import serving
from costcalc.model.memory import BYTES_PER_GB, Shape
from costcalc.model.serving import Card, Factors, Layout

# Nothing but the physics: no fixed times, no losses, no reserve.
IDEAL = Factors(*[0.0] * len(Factors._fields))._replace(attention_share=1, stall_share=1, sparse_share=1)
CARD = Card(24 * BYTES_PER_GB, 22e9, 1e12, 1e12, 1e14, 1e14, 1e10, 0)
DENSE = Shape(10e9, 10e9, 0, 0, 10, 1000, 4000, 0, 10, 1000, heads=10, kv_heads=5, head_size=100)
MIXTURE = DENSE._replace(active_parameters=3.25e9, experts=8, experts_per_token=2)  # 9 billion in experts


def replica(shape=DENSE, ways=1, stages=1, cached_share=0.0):
    work = serving.work_of(shape, 16, 16, 1000, 200, cached_share)
    return serving.replica_of(work, CARD, Layout(ways, stages, ways), IDEAL)


def test_a_step_reads_the_weights_once_and_each_cache():
    step_s = 20e9 / 1e12 + 8 * (20e9 / 1e14 + 10 * 1000 * 2 * 1100 / 1e12)
    prompt_s = (1000 * 20e9 + 4 * 1000 * 500 * 10 * 1000) / 1e14
    assert serving.requests_per_s(replica(), 8) == pytest.approx(8 / (200 * step_s + 8 * prompt_s))
    assert serving.stream_token_s(replica(), 8) == pytest.approx(step_s + 7 * prompt_s / 200)


def test_cached_tokens_skip_the_prompt_but_are_still_held_and_read():
    cached = replica(cached_share=0.75)
    assert cached.prompt_s == pytest.approx((250 * 20e9 + 4 * 250 * 875 * 10 * 1000) / 1e14)
    assert (cached.token_s, cached.most_requests) == (replica().token_s, replica().most_requests)


def test_the_cache_has_what_the_weights_leave():
    assert replica().most_requests == pytest.approx(2e9 / (10 * 1000 * 2 * 1150))
    assert replica(DENSE._replace(parameters=13e9)).most_requests == 0


@pytest.mark.parametrize(("batch", "touched"), [(1, 1 / 4), (2, 7 / 16), (500, 1)])
def test_a_batch_reads_only_the_experts_that_it_uses(batch, touched):
    mixture = replica(MIXTURE)._replace(token_s=0, stall_s=0)
    assert serving.stream_token_s(mixture, batch) == pytest.approx((2e9 + touched * 18e9) / 1e12)


def test_two_gpus_halve_the_work_and_exchange_each_layer_twice():
    exchange_s = 1000 * 10 * 2 * 1000 * 2 / 1e10
    assert replica(ways=2).prompt_s == pytest.approx(replica().prompt_s / 2 + exchange_s)


def test_stages_add_throughput_but_not_pace():
    assert serving.requests_per_s(replica(stages=2), 16) == pytest.approx(
        2 * serving.requests_per_s(replica(), 8)
    )
    assert serving.stream_token_s(replica(stages=2), 1) == serving.stream_token_s(replica(), 1)


@pytest.mark.parametrize("shape", [DENSE, MIXTURE])
def test_the_batch_is_the_largest_that_keeps_the_pace(shape):
    paces, batches = np.geomspace(0.1, 300, 60), np.arange(1, serving.MOST_IN_FLIGHT + 1)
    keeping = 1 / serving.stream_token_s(replica(shape), batches) >= paces[:, None]
    assert serving.most_in_flight(replica(shape), paces).tolist() == keeping.sum(axis=1).tolist()
