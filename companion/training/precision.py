"""Trains in 16-bit floats where the processor has them, which is nearly twice as fast."""

import torch


def fast_floats() -> torch.autocast:
    """Returns a context for forward passes in bf16. Compute the loss outside it."""
    has = torch.cpu.get_capabilities()
    native = any(has.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=native)
