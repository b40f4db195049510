import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from assistant.networks.ngrams import NgramModel
from assistant.networks.quick import quicken

MODEL = NgramModel.fit(
    ["借钱不还", "房东押金", "不还押金"] * 2, list("甲乙丙") * 2, cost=1, emphasis=np.ones(6), prune=0
)


def test_the_result_and_training_are_unchanged():
    torch.manual_seed(0)
    model, rows = nn.Sequential(nn.Linear(48, 96), nn.GELU(), nn.Linear(96, 8, bias=False)), torch.randn(7, 3, 48)
    before = model(rows.transpose(0, 1))
    quicken(model)
    with torch.inference_mode():
        assert torch.allclose(model(rows.transpose(0, 1)), before, atol=1e-5)
    model(rows).sum().backward()
    assert model[0].weight.grad.abs().sum() > 0


def test_packed_weights_give_the_same_result():
    model, rows = nn.Linear(48, 96), torch.randn(2, 7, 48)
    before = model(rows)
    quicken(model, for_good=True)
    with torch.inference_mode():
        assert torch.allclose(model(rows), before, atol=1e-5)


@given(st.text("借钱不还房东押金 1，x", max_size=30))
def test_one_text_has_the_margins_that_it_has_among_others(text):
    assert np.allclose(MODEL.margins([text])[0], MODEL.margins([text, "借"])[0], atol=1e-5)
