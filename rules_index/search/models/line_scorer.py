"""The stock reranker with its tuning: one pass scores a passage and each of its tokens.

The published model is a DeBERTa cross-encoder. The tuning is a low-rank change to some of its matrices, and a
small head that scores the tokens, whose mean over a line says whether that line decides the question.

The layers are the published ones. Only their attention is worked out here, since the library's own code
compares each token with 512 distances where a short passage has a third as many, and pads texts to one
length. Tuning takes half as long so.
"""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

MOST_TOKENS = 256
_HEAD_WIDTH = 128


class LineScorer(nn.Module):
    def __init__(self, classifier: Any) -> None:
        """`classifier` is the published model, as transformers loads it."""
        super().__init__()
        self.classifier = classifier
        width = classifier.config.hidden_size
        self.line_head = nn.Sequential(nn.Linear(width, _HEAD_WIDTH), nn.GELU(), nn.Linear(_HEAD_WIDTH, 1))
        self._heads: int = classifier.config.num_attention_heads
        self._by_distance = _distance_tables(classifier.deberta.encoder, self._heads)

    def forward(self, texts: Sequence[Tensor]) -> list[Tensor]:
        """For each text's token ids, a logit for each token. The first is that of the whole passage."""
        deberta = self.classifier.deberta
        lengths = [text.shape[0] for text in texts]
        states = deberta.embeddings.LayerNorm(deberta.embeddings.word_embeddings(torch.cat(list(texts))))
        for layer, tables in zip(deberta.encoder.layer, self._by_distance, strict=True):
            own = layer.attention.self
            projected = [
                _apart(project(states), lengths) for project in (own.query_proj, own.key_proj, own.value_proj)
            ]
            attended = torch.cat([self._attend(q, k, v, tables) for q, k, v in zip(*projected, strict=True)])
            states = layer.attention.output(attended, states)
            states = layer.output(layer.intermediate(states), states)
        return [
            torch.cat(
                [
                    self.classifier.classifier(self.classifier.pooler(text[None]))[0],
                    self.line_head(text[1:])[:, 0],
                ]
            )
            for text in _apart(states, lengths)
        ]

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, tables: tuple[Tensor, Tensor]) -> Tensor:
        """DeBERTa's attention: word to word, word to distance, and distance to word."""
        length, width = queries.shape[0], queries.shape[1]
        queries, keys, values = (
            each.reshape(length, self._heads, -1).transpose(0, 1) for each in (queries, keys, values)
        )
        distance_keys, distance_queries = (
            table[:, :, MOST_TOKENS - length : MOST_TOKENS + length] for table in tables
        )
        scores = (
            queries @ keys.transpose(1, 2)
            + _by_token(queries @ distance_keys)
            + _by_token(keys @ distance_queries).transpose(1, 2)
        )
        shares = (scores / math.sqrt(3 * tables[0].shape[1])).softmax(-1)
        return (shares @ values).transpose(0, 1).reshape(length, width)


def _apart(rows: Tensor, lengths: list[int]) -> Sequence[Tensor]:
    """Each text's rows. A text alone is not split, so that its export holds for any length."""
    return [rows] if len(lengths) == 1 else torch.split(rows, lengths)


def _by_token(by_distance: Tensor) -> Tensor:
    """From each token's scores for the distances -L to L-1, to its scores for the L tokens."""
    heads, length = by_distance.shape[0], by_distance.shape[1]
    # Rows one shorter than they were written each start one place further to the left.
    shifted = by_distance.reshape(heads, -1)[:, length:].reshape(heads, length, 2 * length - 1)
    return shifted[:, :, :length]


@torch.no_grad()
def _distance_tables(encoder: Any, heads: int) -> list[tuple[Tensor, Tensor]]:
    """For each layer, the key and the query of each distance. The tuning leaves their matrices alone."""
    from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

    distances = torch.arange(-MOST_TOKENS, MOST_TOKENS)
    buckets = make_log_bucket_position(
        distances, encoder.position_buckets, encoder.max_relative_positions
    ).long()
    embeddings = encoder.get_rel_embedding()

    def table(project: nn.Module, sign: int) -> Tensor:
        rows: Tensor = project(embeddings[encoder.position_buckets + sign * buckets])
        return rows.reshape(len(distances), heads, -1).permute(1, 2, 0).contiguous()

    return [
        (table(layer.attention.self.key_proj, -1), table(layer.attention.self.query_proj, 1))
        for layer in encoder.layer
    ]
