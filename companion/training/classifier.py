"""Trains the classifier: the first three stages of an ImageNet ResNet-18, and a linear head."""

from pathlib import Path

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from companion.training.data.classifier_patches import Patches, patches_of, varied
from companion.training.data.scene_files import load_scenes
from companion.training.load_exported import revive
from companion.training.precision import fast_floats
from companion.training.synthetic.random_draws import one_of
from companion.training.timebox import TimeBox
from companion.vision.classify.classes import CLASSES, JOKER
from companion.vision.classify.classifier import CROP_SIZE, EMBEDDING, QUICK_SIZE, as_batch

BACKBONE = "resnet18.a1_in1k"
EARLY_STAGES = 5  # the stem and the first block
BATCH = 96
SIDES = (QUICK_SIZE,) * 3 + (CROP_SIZE,)
PEAK_RATE = 0.001
KEPT_FROM_BEFORE = 0.3  # the share of the starting weights in a round's result
SAVE_EVERY = 100
PHOTO_WEIGHT = 1.6  # against a rendered patch
# Flowers are ten times as many as these, and any picture can pass for one.
PICTURE_WEIGHTS = {JOKER: 3.5, "1s": 1.5}
MOST_NEED = 0.8  # past this, faces that only a tiny numeral names would take all of the time
AVERAGING = 0.995  # what is exported is a running average of the weights, fit to use at any time
_KINDS = torch.tensor([CLASSES.index("1f" if name[-1] == "f" else name) for name in CLASSES])


class TileNamer(nn.Module):
    """Gives each crop's class scores, and the embedding that taught sets are matched in."""

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        resnet = timm.create_model(BACKBONE, pretrained=pretrained)
        stages = ("conv1", "bn1", "act1", "maxpool", "layer1", "layer2", "layer3")
        self.features = nn.Sequential(*(getattr(resnet, stage) for stage in stages))
        self.head = nn.Linear(EMBEDDING, len(CLASSES))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        embedding = self.features(crops).mean(dim=(2, 3))
        return self.head(embedding), embedding


def checkpoint(work: Path) -> Path:
    return work / "classifier" / "last.pt"


def load_namer(work: Path, weights: str = "average") -> TileNamer:
    model = TileNamer()
    model.load_state_dict(torch.load(checkpoint(work))[weights])
    return model


def load_patches(folder: Path) -> Patches:
    return patches_of(np.random.default_rng(0), load_scenes(folder))


def _revived(folder: Path, patches: Patches) -> TileNamer:
    """The exported classifier in that folder, made trainable."""
    model, rng = TileNamer(), np.random.default_rng(0)
    sample = np.stack([varied(rng, one_of(rng, patches.pictures)) for _ in range(256)])
    revive(model, folder / "classifier.onnx", torch.from_numpy(as_batch(sample)))
    return model


def _blend(model: nn.Module, earlier: nn.Module) -> None:
    """Moves the weights back toward the earlier ones: a short round forgets some styles."""
    with torch.no_grad():
        for now, before in zip(model.parameters(), earlier.parameters(), strict=True):
            now.lerp_(before, KEPT_FROM_BEFORE)


def _loss(scores: Tensor, truth: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and each crop's chance of being its own kind of tile.

    Many rendered flowers show no number, so a flower is mostly asked to be some flower.
    """
    same_kind = _KINDS[truth][:, None] == _KINDS
    of_kind = scores.log_softmax(1).masked_fill(~same_kind, -torch.inf).logsumexp(1)
    exact = nn.functional.cross_entropy(scores, truth, label_smoothing=0.04)
    return (exact - of_kind.mean()) / 2, of_kind.detach().exp()


def train(work: Path, minutes: float, seed: int, threads: int, start_from: Path | None) -> None:
    """Trains until the time box is used up, resuming from the checkpoint if there is one."""
    box = TimeBox(work / "classifier", minutes, going_on=bool(start_from))
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    saved = torch.load(checkpoint(work)) if checkpoint(work).exists() else None
    patches = load_patches(work / "train")
    pictures, labels, real = patches.pictures, patches.labels, patches.photographed
    if saved:
        model = load_namer(work, "model")
    else:
        model = _revived(start_from, patches) if start_from else TileNamer(pretrained=True)
    # Trained batch norms are held still, so that one set of statistics serves both crop sizes.
    model.to(memory_format=torch.channels_last).train(not start_from)
    if start_from:  # edges and strokes are learnt already, and leaving them saves a third
        model.features[:EARLY_STAGES].requires_grad_(False)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(AVERAGING), use_buffers=True)
    # How much each patch still has to teach. Most are soon easy; the hard ones get the time.
    need, steps = np.full(len(labels), 0.5), 0
    if saved:
        optimizer.load_state_dict(saved["optimizer"])
        steps = saved["steps"]
    rng, loss_so_far = np.random.default_rng([seed, steps]), 0.0
    by_class = np.array([PICTURE_WEIGHTS.get(name, 1) for name in CLASSES])
    worth = by_class[labels] * np.where(real, PHOTO_WEIGHT, 1)
    with tqdm(total=round(box.seconds), desc="classifier", unit="s", mininterval=5) as bar:
        while not box.used_up:
            weights = need * worth
            chosen = rng.choice(len(labels), BATCH, p=weights / weights.sum())
            side = one_of(rng, SIDES)
            crops = np.stack([varied(rng, pictures[i], real[i], side) for i in chosen])
            batch = torch.from_numpy(as_batch(crops))
            with fast_floats():
                scores = model(batch.contiguous(memory_format=torch.channels_last))[0].float()
            truth = torch.from_numpy(labels[chosen])
            loss, chance = _loss(scores, truth)
            optimizer.param_groups[0]["lr"] = box.rate(PEAK_RATE)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimizer.step()
            average.update_parameters(model)
            right = chance.numpy()
            # In a photo, a flat contradiction is more often a wrong label than a lesson.
            mislabelled = (right < 0.02) & real[chosen]
            hardness = np.minimum(0.15 + 1.5 * (0.97 - right).clip(0), MOST_NEED)
            need[chosen] = np.where(mislabelled, 0.3, hardness)
            steps, loss_so_far = steps + 1, loss_so_far * 0.98 + loss.item() * 0.02
            bar.set_postfix(loss=f"{loss_so_far:.3f}", crops=steps * BATCH, refresh=False)
            bar.update(round(min(box.spent, box.seconds)) - bar.n)
            is_last = box.used_up
            if is_last and start_from:
                _blend(average.module, _revived(start_from, patches))
            if steps % SAVE_EVERY == 0 or is_last:
                parts = {"model": model, "average": average.module, "optimizer": optimizer}
                state = {name: part.state_dict() for name, part in parts.items()}
                partial = checkpoint(work).with_suffix(".partial")
                torch.save({**state, "steps": steps}, partial)
                partial.replace(checkpoint(work))
                box.save()
