"""The one training loop and its losses. `control` is Rowbeat's, and `inputs` are arrays by name."""

import math

import torch
from torch import nn

LEAST_STEPS, SMALLEST_BATCH, SCORING_BATCH = 15, 8, 512


def batcher(inputs):
    """How many pieces there are to shuffle, and a function from some of them to their batch."""
    tensors = {name: torch.as_tensor(values) for name, values in inputs.items()}
    if "counts" not in tensors:
        pieces = len(next(iter(tensors.values())))
        return pieces, lambda chosen: {name: values[chosen] for name, values in tensors.items()}
    counts = tensors.pop("counts")
    ends = counts.cumsum(0)

    def shared(chosen):
        """A piece is a sequence with all the examples that read it."""
        owners = torch.repeat_interleave(counts[chosen])
        examples = torch.arange(len(owners)) + (ends[chosen] - counts[chosen].cumsum(0))[owners]
        return {"owners": owners} | {
            name: values[chosen if name in ("tokens", "numbers", "lengths") else examples]
            for name, values in tensors.items()
        }

    return len(counts), shared


def epochs(network, inputs, loss, control):
    """Trains the network, and yields after each epoch."""
    pieces, take = batcher(inputs)
    examples = len(inputs["labels"])
    enough = max(SMALLEST_BATCH, math.ceil(examples / control.get("leastSteps", LEAST_STEPS)))
    size = math.ceil(min(control["batchSize"], enough) * pieces / examples)
    # The fused optimiser is PyTorch's fastest on a CPU.
    optimiser = torch.optim.AdamW(
        network.parameters(), control["rate"], weight_decay=control["weightDecay"], fused=True
    )
    steps = control["epochs"] * math.ceil(pieces / size)
    cosine = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(control["epochs"]):
        for chosen in torch.randperm(pieces).split(size):
            batch = take(chosen)
            optimiser.zero_grad()
            loss(network(batch), batch["labels"]).backward()
            if "clip" in control:
                nn.utils.clip_grad_norm_(network.parameters(), control["clip"])
            optimiser.step()
            if control.get("schedule") == "cosine":
                cosine.step()
        yield


@torch.inference_mode()
def logits(network, inputs):
    pieces, take = batcher(inputs)
    network.eval()
    batches = torch.arange(pieces).split(SCORING_BATCH)
    return torch.cat([network(take(chosen)) for chosen in batches])


def count_weights(network):
    """As Rowbeat saves them, with a batch norm's running moments."""
    return sum(v.numel() for v in network.state_dict().values() if v.is_floating_point())


def balanced_loss(labels):
    share = torch.as_tensor(labels).mean(0)
    return nn.BCEWithLogitsLoss(pos_weight=(1 - share) / share)


def weibull(logits, start):
    """Alpha, which starts at e^start, and beta, which starts at 1 and is at most 20."""
    return (start + logits[:, 0]).exp(), 20 * (logits[:, 1] - math.log(19)).sigmoid()


def weibull_loss(start):
    """-ln(likelihood) of a duration in whole steps, which may be censored."""

    def loss(logits, labels):
        (alpha, beta), (wait, observed) = weibull(logits, start), labels.T
        before, after = ((wait + 1e-6) / alpha) ** beta, ((wait + 1) / alpha) ** beta
        ends = before - (1e-12 - torch.expm1(before - after)).log()
        return torch.where(observed > 0, ends, after).mean()

    return loss
