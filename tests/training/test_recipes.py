"""Each recipe on a sliver of its data: it finishes, and what it saves loads and runs."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM

from assistant.extraction.reading import read
from assistant.networks.bleem import Bleem
from assistant.networks.classifier import Classifier
from assistant.networks.encoder import Encoder, fingerprint
from assistant.networks.jkem import BUDGET, KINDS, Jkem
from assistant.networks.ranker import Ranker
from assistant.networks.reader import Reader
from assistant.networks.student import Student
from assistant.networks.tagger import Tagger
from assistant.networks.tensor import TensorClassifier
from assistant.retrieval.vectors import StoredVectors
from assistant.text.sentences import sentences
from assistant.text.story import Story
from assistant.training import (
    charge,
    elements,
    encoder,
    intent,
    jkem,
    query,
    ranker,
    reader,
    student,
    tagger,
    teacher,
    tensor,
    term,
    vectors,
    wording,
)
from assistant.training.distillation import Signals
from assistant.training.loop import CHECKPOINT_EVERY, Run, fit
from assistant.verdict.predictor import ChargePredictor
from assistant.verdict.terms import Offence, TermModel


@pytest.fixture
def trained(settings, library, tmp_path):
    def train(recipe, share):
        recipe.train(Run(settings, tmp_path, share))
        return tmp_path

    return train


def test_encoder(trained):
    assert np.linalg.norm(Encoder.load(trained(encoder, 0.001)).encode_document(["借钱不还"])) == pytest.approx(
        1, abs=1e-3
    )


def test_query_changes_questions_and_leaves_documents(trained, settings, assistant):
    tuned = Encoder.load(settings.models / "encoder", trained(query, 0.001))
    document = tuned.encode_document(["借钱不还"])
    assert np.allclose(document, assistant.consultant.reader.encoder.encode_document(["借钱不还"]), atol=1e-5)
    assert not np.allclose(document, tuned.encode_query(["借钱不还"]), atol=1e-5)


def test_vectors_are_the_ones_that_ship(trained, settings):
    folder, name = trained(vectors, 0.001), fingerprint(settings.models / "encoder")
    for file in ("articles.safetensors", "cases.safetensors"):
        made, shipped = (StoredVectors.load(place / file, name) for place in (folder, settings.models / "vectors"))
        assert (made.vectors() * shipped.vectors(shipped.rows(made.keys))).sum(1).min() > 0.999


def test_ranker(trained):
    model = Ranker.load(trained(ranker, 0.01))
    assert model(torch.rand(5, model.config["wording"]), torch.rand(5, model.config["meaning"])).isfinite().all()


def test_intent(trained):
    model = Classifier.load(trained(intent, 0.02), "topic")
    assert next(iter(model.beliefs("我想离婚，孩子归谁", None))) == "婚姻家庭"


def test_tensor(trained):
    assert sum(TensorClassifier.load(trained(tensor, 0.01)).beliefs("我想离婚").values()) == pytest.approx(1, abs=1e-3)


def test_the_charge_recipes_each_build_on_the_last(settings, library, today, tmp_path):
    for name in ("encoder", "query"):
        (tmp_path / name).symlink_to(settings.models / name)
    for recipe, share in ((wording, 0.03), (teacher, 0.002), (student, 0.003), (charge, 0.02), (term, 0.03)):
        name = recipe.__name__.rpartition(".")[2]
        recipe.train(Run(replace(settings, models=tmp_path), tmp_path / name, share))

    predictor, story = ChargePredictor.load(tmp_path), Story(("被告人窃取他人手机一部，盗窃价值五千元",), today)
    evidence = predictor.read(story)
    assert "盗窃罪" in [guess.name for guess in predictor.guesses(evidence)]
    months = TermModel.load(tmp_path / "term").predict(Offence(story, ("盗窃罪",), ((),)), evidence.bands)
    assert 1 <= months.low <= months.months <= months.high
    heads = [Student.load(tmp_path / "student" / signals.value).heads.layer[1].weight for signals in Signals]
    assert not any(torch.equal(*pair) for pair in combinations(heads, 2))
    assert not list((settings.home / "checkpoints").glob(f"lessons-{fingerprint(tmp_path / 'teacher')}*"))


def test_tagger(trained):
    text = "被告人张某盗窃手机一部"
    entities = Tagger.load(trained(tagger, 0.001)).tag("theft", text).entities
    assert [text[e.span.start : e.span.end] for e in entities] == [e.span.text for e in entities]


def test_elements(trained):
    bleem = Bleem.load(trained(elements, 0.001))
    sentence, *examples = bleem.base.read(["双方于婚后生育一女。", "婚后有子女", "有共同债务"])
    for entailment in (bleem([sentence], examples), bleem.aligned([sentence], examples)):
        assert entailment.logits.shape == (1, 2)
        assert torch.allclose(entailment.attention.sum(-1), torch.ones(1, 2))


def test_reader(trained):
    text = "被告向原告借款五万元。双方未约定利息。"
    found = read(Reader.load(trained(reader, 0.001)), "被告借了多少钱", sentences(text))
    assert found.kind in ("span", "unknown") and found.passage.text in text


@pytest.mark.parametrize("base", [None, "distilbert/distilgpt2"])
def test_jkem_trains_prefixes_at_every_layer_and_nothing_of_its_base(settings, library, tmp_path, monkeypatch, base):
    shallow = partial(AutoModelForCausalLM.from_pretrained, n_layer=2)  # For speed.
    monkeypatch.setattr(AutoModelForCausalLM, "from_pretrained", shallow)
    jkem.train(Run(settings, tmp_path, 0.001, base))
    model, sentences = Jkem.load(tmp_path), ["盗窃罪是指窃取财物的行为。", "辩护人提出被告人系自首。"]
    (name,) = [name for name in load_file(tmp_path / "weights.safetensors") if name.startswith("reader.base")]
    sizes = model.reader.base.config
    assert model.get_parameter(name).shape[1] == 2 * sizes.num_hidden_layers * sizes.hidden_size
    assert Jkem.load(tmp_path / "plain").trained_share < model.trained_share <= BUDGET
    assert [kind in KINDS and 0 < belief <= 1 for kind, belief in model.tag([sentences])] == [True, True]

    before = model.read(sentences)[sentences[0]][1]
    model.get_parameter(name).data.zero_()
    assert not torch.allclose(before, model.read(sentences)[sentences[0]][1])


def test_an_interrupted_run_goes_on_from_its_checkpoint(tmp_path):
    seen = []

    def run(stop_at):
        model = torch.nn.Linear(1, 1)

        def loss(step):
            if step == stop_at:
                raise KeyboardInterrupt
            seen.append(step)
            return model.weight.square().sum()

        fit(model, range(2 * CHECKPOINT_EVERY), loss, rate=0.01, checkpoint=tmp_path / "trial.safetensors")

    with pytest.raises(KeyboardInterrupt):
        run(CHECKPOINT_EVERY + 1)
    seen.clear()
    run(None)
    assert seen == list(range(CHECKPOINT_EVERY, 2 * CHECKPOINT_EVERY))
    assert not list(tmp_path.iterdir())
