"""Trains the classifier: the first three stages of an ImageNet ResNet-18, and a linear head."""

from pathlib import Path

import numpy as np
import timm
import torch
from torch import Tensor, nn
from tqdm import tqdm

from companion.training.patches import varied
from companion.training.revive import revive
from companion.training.timebox import TimeBox
from companion.vision.crops import CLASSES, as_batch
from companion.vision.geometry import Floats

BACKBONE = "resnet18.a1_in1k"
EMBEDDING = 256
BATCH = 64
PEAK_RATE = 0.0015
SAVE_EVERY = 300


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


def load_namer(work: Path) -> TileNamer:
    model = TileNamer()
    model.load_state_dict(torch.load(checkpoint(work))["model"])
    return model


def load_patches(folder: Path) -> tuple[list[Floats], Floats, Floats]:
    """Pictures, their classes, and which of them are photographs."""
    pictures: list[Floats] = []
    labels, real = [], []
    for file in sorted(folder.glob("*.npz")):
        with np.load(file) as shard:
            pictures.extend(shard["pictures"])
            labels.append(shard["labels"])
            real.append(shard["real"])
    return pictures, np.concatenate(labels), np.concatenate(real)


def train(work: Path, minutes: float, seed: int, threads: int, start_from: Path | None) -> None:
    box = TimeBox(work / "classifier", minutes, going_on=bool(start_from))
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    saved = torch.load(checkpoint(work)) if checkpoint(work).exists() else None
    pictures, labels, real = load_patches(work / "train")
    model = load_namer(work) if saved else TileNamer(pretrained=not start_from)
    if start_from and not saved:
        rng = np.random.default_rng(seed)
        sample = as_batch([varied(rng, pictures[i]) for i in rng.choice(len(labels), 256)])
        revive(model, start_from / "classifier.onnx", torch.from_numpy(sample))
    model.to(memory_format=torch.channels_last).train()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    if saved:
        optimizer.load_state_dict(saved["optimizer"])
    steps = saved["steps"] if saved else 0
    # How much each patch still has to teach. Most are soon easy; the hard ones get the time.
    need = saved["need"].numpy() if saved else np.ones(len(labels))
    rng, loss_so_far = np.random.default_rng([seed, steps]), 0.0
    with tqdm(total=round(box.seconds), desc="classifier", unit="s", mininterval=5) as bar:
        while not box.used_up:
            chosen = rng.choice(len(labels), BATCH, p=need / need.sum())
            batch = torch.from_numpy(as_batch([varied(rng, pictures[i], real[i]) for i in chosen]))
            scores, _ = model(batch.contiguous(memory_format=torch.channels_last))
            truth = torch.from_numpy(labels[chosen])
            loss = nn.functional.cross_entropy(scores, truth, label_smoothing=0.03)
            optimizer.param_groups[0]["lr"] = box.rate(PEAK_RATE)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            right = scores.detach().softmax(1)[range(BATCH), truth].numpy()
            # A flat contradiction is more often a wrong label than a lesson.
            need[chosen] = np.where(right < 0.02, 0.5, 0.15 + 2 * (0.97 - right).clip(0))
            steps, loss_so_far = steps + 1, loss_so_far * 0.98 + loss.item() * 0.02
            bar.set_postfix(loss=f"{loss_so_far:.3f}", crops=steps * BATCH, refresh=False)
            bar.update(round(min(box.spent, box.seconds)) - bar.n)
            if steps % SAVE_EVERY == 0 or box.used_up:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
                partial = checkpoint(work).with_suffix(".partial")
                torch.save({**state, "steps": steps, "need": torch.from_numpy(need)}, partial)
                partial.replace(checkpoint(work))
                box.save()
