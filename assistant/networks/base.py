"""The frozen BERT under the tagger, the element matcher and the reader. A text is encoded once for all three."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import BertModel

from assistant.networks import storage
from assistant.networks.quick import quicken
from assistant.networks.storage import DEVICE
from assistant.text.sentences import sentences

NAME, LAYERS, WIDTH = "google-bert/bert-base-chinese", 6, 768
BATCH_CHARACTERS = 600

# Data sets and files differ in the width of their punctuation, and the vocabulary has no curly quotes.
_ALIKE = str.maketrans(",;:()?! “”‘’—…", '，；：（）？！，""""-.')


class Base:
    def __init__(self, name: str) -> None:
        bert = storage.pretrained(BertModel.from_pretrained, name, num_hidden_layers=LAYERS, add_pooling_layer=False)
        self.bert, self.vocabulary = bert.to(DEVICE).eval(), storage.vocabulary(name)
        quicken(self.bert)

    def read(self, texts: Iterable[str]) -> list[Tensor]:
        """A state for each character, so that offsets need no alignment. Each sentence is read on its own."""
        cut = [[sentence.text.translate(_ALIKE) for sentence in sentences(text)] for text in texts]
        # A line break is not part of what a sentence says: it takes the state before it.
        distinct = sorted({sentence.rstrip("\n") or "。" for text in cut for sentence in text}, key=len)
        states = dict(zip(distinct, self.encode(distinct), strict=True))

        def padded(sentence: str) -> Tensor:
            own = states[sentence.rstrip("\n") or "。"]
            return torch.cat([own, own[-1:].expand(len(sentence) - len(own), -1)])

        return [torch.cat([torch.zeros(0, WIDTH, dtype=torch.half), *map(padded, text)]) for text in cut]

    @torch.no_grad()
    def encode(self, by_length: Sequence[str]) -> list[Tensor]:
        states = []
        for batch in batched(by_length):
            ids = character_ids(batch, self.vocabulary)
            read = self.bert(input_ids=ids, attention_mask=ids != 0).last_hidden_state
            states += [row[1 : len(text) + 1].half().cpu() for row, text in zip(read, batch, strict=True)]
        return states


def batched(by_length: Sequence[str], slack: int = 2) -> list[list[str]]:
    batches: list[list[str]] = []
    for text in by_length:
        if (
            batches
            and len(batches[-1]) * len(text) < BATCH_CHARACTERS
            and len(text) < 1.2 * len(batches[-1][0]) + slack
        ):
            batches[-1].append(text)
        else:
            batches.append([text])
    return batches


def character_ids(texts: Sequence[str], vocabulary: Mapping[str, int]) -> Tensor:
    """A token for each character, between [CLS] and [SEP], padded with 0."""
    unknown, first, last = (vocabulary[token] for token in ("[UNK]", "[CLS]", "[SEP]"))
    rows = [[first, *(vocabulary.get(c.lower(), unknown) for c in text.translate(_ALIKE)), last] for text in texts]
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(DEVICE)


@cache
def base(name: str) -> Base:
    return Base(name)


def stacked(states: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """A padded batch, and the mask of its real characters."""
    lengths = torch.tensor([len(row) for row in states])
    batch = pad_sequence(list(states), batch_first=True).to(DEVICE).float()
    return batch, (torch.arange(batch.shape[1]) < lengths.unsqueeze(1)).to(DEVICE)


class Narrowing(nn.Module):
    """A model's way in from the base's states."""

    def __init__(self, width: int, dropout: float = 0.15) -> None:
        super().__init__()
        self.dropout, self.linear, self.norm = dropout, nn.Linear(WIDTH, width), nn.LayerNorm(width)

    def forward(self, states: Tensor) -> Tensor:
        # One mask for a whole text: drawing one for each character takes as long as the layer itself.
        kept = nn.functional.dropout(torch.ones_like(states[..., :1, :]), self.dropout, self.training)
        return nn.functional.dropout(self.norm(self.linear(states * kept)), self.dropout, self.training)
