import torch
from torch import nn

from assistant.networks.quick import quicken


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
