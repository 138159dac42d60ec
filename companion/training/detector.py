"""Trains the detector, which gives each face's chance of being there and its corners."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from companion.training.data.detector_windows import WINDOWS, shrunk, targets_for, window
from companion.training.data.scene_files import load_scenes
from companion.training.load_exported import revive
from companion.training.precision import fast_floats
from companion.training.synthetic.random_draws import Rng, one_of
from companion.training.synthetic.scenes import Scene
from companion.training.timebox import TimeBox
from companion.vision.detect import face_codes

BATCH, PEAK_RATE = 20, 0.003
SAVE_EVERY, AVERAGING = 200, 0.99
EARLY_LAYERS = 3
PHOTO_WEIGHT = 1.5  # against a rendered scene


def _layer(before: int, after: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after, 1e-3, 0.03), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(channels, channels // 2), _layer(channels // 2, channels)
        )

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


def _joined(coarse: Tensor, fine: Tensor) -> Tensor:
    return torch.cat([nn.functional.interpolate(coarse, scale_factor=2), fine], 1)


class FaceFinder(nn.Module):
    """Gives a score and a face code for each cell of 8 by 8 pixels.

    Reading rescales tiles to a known size, so the coarser levels are needed only as context.
    Plain 3 by 3 convolutions and ReLU are the fastest on a CPU.
    """

    def __init__(self) -> None:
        super().__init__()
        self.to_8 = nn.Sequential(
            _layer(3, 16, stride=2),
            _layer(16, 32, stride=2),
            _Residual(32),
            _layer(32, 64, stride=2),
            _Residual(64),
        )
        self.to_16 = nn.Sequential(_layer(64, 96, stride=2), _Residual(96), _Residual(96))
        self.to_32 = nn.Sequential(_layer(96, 128, stride=2), _Residual(128))
        self.back_to_16 = nn.Sequential(_layer(128 + 96, 96, kernel=1), _Residual(96))
        self.back_to_8 = nn.Sequential(_layer(96 + 64, 48, kernel=1), _Residual(48))
        self.score = nn.Sequential(_layer(48, 48), _layer(48, 48), nn.Conv2d(48, 1, 1))
        self.code = nn.Sequential(
            _layer(48, 64), _layer(64, 48), nn.Conv2d(48, face_codes.CODE_LENGTH, 1)
        )

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        at_8 = self.to_8(images)
        at_16 = self.to_16(at_8)
        at_16 = self.back_to_16(_joined(self.to_32(at_16), at_16))
        at_8 = self.back_to_8(_joined(at_16, at_8))
        return self.score(at_8), self.code(at_8)


def checkpoint(work: Path) -> Path:
    return work / "detector" / "last.pt"


def load_net(work: Path, weights: str = "average") -> FaceFinder:
    model = FaceFinder()
    model.load_state_dict(torch.load(checkpoint(work))[weights])
    return model


def any_windows(rng: Rng, scenes: list[Scene]) -> list[Scene]:
    size = one_of(rng, WINDOWS)
    return [window(rng, scene, size) for scene in scenes]


def as_images(windows: list[Scene]) -> Tensor:
    pixels = np.stack([it.image[..., ::-1] for it in windows])
    return torch.from_numpy(pixels).permute(0, 3, 1, 2) / 255


def _losses(scores: Tensor, codes: Tensor, windows: list[Scene]) -> tuple[Tensor, Tensor]:
    """Each window's loss for what it found, and for the corners."""
    columns = zip(*(vars(targets_for(it)).values() for it in windows), strict=True)
    present, weights, truth, code_weights = (torch.tensor(np.stack(it)).float() for it in columns)
    finding = nn.functional.binary_cross_entropy_with_logits(
        scores.flatten(1), present, weights, reduction="none"
    )
    error = codes.flatten(2).transpose(1, 2) - truth
    size = truth[..., face_codes.LOG_SIZE].exp()
    place = error[..., face_codes.MIDDLE].abs().sum(2) / size
    outline = (
        2 * error[..., face_codes.LOG_SIZE].abs()
        + 2 * error[..., face_codes.STRETCH].abs().sum(2)
        + 0.7 * error[..., face_codes.OUTLINE_ANGLE].norm(dim=2)
    )
    facing = 0.3 * error[..., face_codes.LONG_SIDE_ANGLE].square().sum(2)
    facing += 0.2 * error[..., face_codes.UP_ANGLE].square().sum(2)
    # No label says which way up a photographed tile lies.
    known = torch.tensor([[not it.only_boxed, not it.is_photograph] for it in windows])
    corners = (place + known[:, :1] * outline + known[:, 1:] * facing) * code_weights
    return finding.sum(1), corners.sum(1)


def train(work: Path, minutes: float, seed: int, threads: int, start_from: Path | None) -> None:
    """Trains until the time box is used up, resuming from the checkpoint if there is one."""
    box = TimeBox(work / "detector", minutes, going_on=bool(start_from))
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    saved = torch.load(checkpoint(work)) if checkpoint(work).exists() else None
    steps = saved["steps"] if saved else 0
    rng = np.random.default_rng([seed, steps])
    scenes = [shrunk(scene) for scene in load_scenes(work / "train")]
    model = load_net(work, "model") if saved else FaceFinder()
    if start_from and not saved:
        sample = any_windows(rng, [one_of(rng, scenes) for _ in range(64)])
        revive(model, start_from / "detector.onnx", as_images(sample))
    model.to(memory_format=torch.channels_last).train()
    if start_from:  # edges are learnt already, and leaving them saves a third of the time
        model.to_8[:EARLY_LAYERS].requires_grad_(False).eval()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.02, fused=True)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(AVERAGING), use_buffers=True)
    worth = np.array([PHOTO_WEIGHT if scene.is_photograph else 1 for scene in scenes])
    need = np.ones(len(scenes))  # scenes that the detector gets wrong are drawn more often
    recent = np.zeros(2)
    with tqdm(total=round(box.seconds), desc="detector", unit="s", mininterval=5) as bar:
        while not box.used_up:
            chosen = rng.choice(len(scenes), BATCH, p=need * worth / (need @ worth))
            windows = any_windows(rng, [scenes[index] for index in chosen])
            with fast_floats():
                scores, codes = model(as_images(windows))
            finding, corners = _losses(scores.float(), codes.float(), windows)
            optimizer.param_groups[0]["lr"] = box.rate(PEAK_RATE)
            optimizer.zero_grad()
            (finding + 0.6 * corners).mean().backward()
            nn.utils.clip_grad_norm_(model.parameters(), 100)
            optimizer.step()
            average.update_parameters(model)
            losses = (finding + 0.3 * corners).detach()
            hardness = (losses / losses.mean()).numpy().clip(0.4, 2.5)
            need[chosen] += 0.3 * (hardness - need[chosen])
            steps += 1
            recent += 0.02 * (np.array([finding.mean().item(), corners.mean().item()]) - recent)
            bar.set_postfix(losses=recent.round(2), windows=steps * BATCH, refresh=False)
            bar.update(round(min(box.spent, box.seconds)) - bar.n)
            if steps % SAVE_EVERY == 0 or box.used_up:
                state = {"model": model.state_dict(), "average": average.module.state_dict()}
                partial = checkpoint(work).with_suffix(".partial")
                torch.save({**state, "steps": steps}, partial)
                partial.replace(checkpoint(work))
                box.save()
