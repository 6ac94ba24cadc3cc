"""Work that a pair classifier can leave out with no change in its answers.

`export` compares the converted model with the original, so a shortcut cannot go wrong unseen.
"""

from functools import partial
from typing import Any

import torch

_READ_FROM_FIRST_TOKEN = ("bert", "roberta", "deberta-v2")


def take_shortcuts(model: Any) -> None:
    if model.config.model_type not in _READ_FROM_FIRST_TOKEN:
        return
    layers = model.base_model.encoder.layer
    layers[-1].attention.output.register_forward_pre_hook(_first_token_only)
    for attention in (layer.attention.self for layer in layers):
        if _scores_both_ways_by_bucket(attention):
            attention.disentangled_attention_bias = partial(_bias_within_reach, attention)


def _first_token_only(_module: object, states: tuple[torch.Tensor, ...]) -> Any:
    return tuple(state[:, :1] for state in states)


def _scores_both_ways_by_bucket(attention: Any) -> bool:
    return (
        getattr(attention, "relative_attention", False)
        and attention.share_att_key
        and attention.position_buckets > 0
        and attention.max_relative_positions >= 512  # no distance in a pair is past the last bucket
        and set(attention.pos_att_type) == {"c2p", "p2c"}
    )


def _bias_within_reach(
    attention: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    distances: torch.Tensor,
    embeddings: torch.Tensor,
    scale_factor: int,
) -> torch.Tensor:
    """DeBERTa scores each token against all 512 distances. A short text has few of them."""
    heads, middle = attention.num_attention_heads, attention.pos_ebd_size
    width, tokens = attention.attention_head_size, query.size(1)
    distances = distances.reshape(tokens, tokens)
    reach = distances.max()

    def scores(states: torch.Tensor, project: Any, index: torch.Tensor) -> torch.Tensor:
        table = project(embeddings[: 2 * middle]).view(-1, heads, width).permute(1, 2, 0)
        near = table[:, :, middle - reach : middle + reach + 1]
        products: torch.Tensor = states.view(-1, heads, tokens, width) @ near
        return products.gather(-1, index.expand(products.size(0), heads, tokens, tokens))

    to_position = scores(query, attention.key_proj, reach + distances)
    from_position = scores(key, attention.query_proj, reach - distances).transpose(-1, -2)
    bias: torch.Tensor = (to_position + from_position) / (width * scale_factor) ** 0.5
    return bias.reshape(-1, tokens, tokens)
