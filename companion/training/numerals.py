"""Trains the numeral reader, on faces whose numeral has nothing to do with their art."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from companion.tiles import SUITED
from companion.training.classifier import load_patches
from companion.training.data.classifier_patches import varied
from companion.training.load_exported import revive
from companion.training.precision import fast_floats
from companion.training.synthetic.numbered import NumberedFace, crop_of, load_faces
from companion.training.synthetic.random_draws import Rng
from companion.training.timebox import TimeBox
from companion.vision.classify.classifier import as_batch
from companion.vision.classify.numerals import CROP_SIZE
from companion.vision.image.boxes import Floats, Image

STRIDE = 8
RENDERED, PHOTOGRAPHED, QUILTS = 22, 6, 18  # in a batch
PEAK_RATE = 0.006
# Each convolution's channels and stride.
LAYERS = ((16, 2), (32, 2), (32, 1), (64, 2), (64, 1), (64, 1))


class NumeralNet(nn.Module):
    """Scores 1 to 9 at every place, and takes each one's best. "No numeral" always scores 0."""

    def __init__(self) -> None:
        super().__init__()
        layers, before = [], 3
        for channels, stride in LAYERS:
            convolution = nn.Conv2d(before, channels, 3, stride, 1, bias=False)
            layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
            before = channels
        self.features = nn.Sequential(*layers)
        self.head = nn.Conv2d(before, 9, 1)
        nn.init.constant_(self.head.bias, -3)

    def places(self, crops: Tensor) -> Tensor:
        scores = self.head(self.features(crops)).flatten(2)
        return torch.cat([torch.zeros_like(scores[:, :1]), scores], 1)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        """The scores, and the features of the place that is most like a numeral."""
        features = self.features(crops)
        scores = self.head(features).flatten(2)
        looks = (features.flatten(2) * scores.amax(1, keepdim=True).softmax(2)).sum(2)
        best = scores.amax(2)
        return torch.cat([torch.zeros_like(best[:, :1]), best], 1), looks


def checkpoint(work: Path) -> Path:
    return work / "numerals" / "last.pt"


def load_net(work: Path) -> NumeralNet:
    model = NumeralNet()
    model.load_state_dict(torch.load(checkpoint(work)))
    return model


def _places_of(spots: Floats) -> Tensor:
    column, row = (spots / STRIDE).round().clip(0, CROP_SIZE // STRIDE - 1).astype(int).T
    return torch.tensor(row * CROP_SIZE // STRIDE + column)


def rendered(rng: Rng, sets: list[list[NumberedFace]], count: int) -> tuple[Image, Tensor, Tensor]:
    """Returns crops, their numerals (0 for none), and the place in each that holds its numeral."""
    crops, numerals, spots = zip(*(crop_of(rng, sets) for _ in range(count)), strict=True)
    return np.stack(crops), torch.tensor(numerals), _places_of(np.array(spots))


def _quilts(rng: Rng, sets: list[list[NumberedFace]]) -> tuple[Image, Tensor, Tensor]:
    """Like `rendered`, but each picture is four numerals' corners: four lessons for one's cost."""
    half = CROP_SIZE // 2
    parts, numerals, spots = zip(
        *(crop_of(rng, sets, half) for _ in range(4 * QUILTS)), strict=True
    )
    quilts = np.stack(parts).reshape(QUILTS, 2, 2, half, half, 3).swapaxes(2, 3)
    corners = np.tile([[0, 0], [half, 0], [0, half], [half, half]], (QUILTS, 1))
    pictures = quilts.reshape(QUILTS, CROP_SIZE, CROP_SIZE, 3)
    return pictures, torch.tensor(numerals), _places_of(np.array(spots) + corners)


def _photographed(rng: Rng, pictures: list[Floats], chosen: Floats) -> Image:
    crops = [varied(rng, pictures[index])[2:-2, 2:-2] for index in chosen]
    return np.stack([cv2.resize(crop, (CROP_SIZE, CROP_SIZE)) for crop in crops])


def _loss(places: Tensor, numerals: Tensor, spots: Tensor, numbers: Tensor) -> Tensor:
    """Nobody labelled the photos' numerals, so there a tile may show its own number, or none."""
    whole = places.amax(2).log_softmax(1)
    drawn, photographed = whole[:RENDERED], whole[RENDERED:]
    either = torch.logaddexp(photographed[:, 0], photographed[range(PHOTOGRAPHED), numbers])
    at_its_place = nn.functional.cross_entropy(places[range(RENDERED), :, spots], numerals)
    return nn.functional.nll_loss(drawn, numerals) + at_its_place - 0.5 * either.mean()


def train(work: Path, minutes: float, seed: int, threads: int, start_from: Path | None) -> None:
    """Trains until the time box is used up, resuming from the checkpoint if there is one."""
    box = TimeBox(work / "numerals", minutes, going_on=bool(start_from))
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    rng, sets = np.random.default_rng(seed), load_faces(work)
    patches = load_patches(work / "train")
    pictures, labels, real = patches.pictures, patches.labels, patches.photographed
    suited = np.flatnonzero(real & (labels < len(SUITED)))
    resume = checkpoint(work).exists()
    model = load_net(work) if resume else NumeralNet()
    if start_from and not resume:
        sample = as_batch(rendered(rng, sets, 256)[0])
        revive(model, start_from / "numerals.onnx", torch.from_numpy(sample))
    model.to(memory_format=torch.channels_last).train()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    steps, right_so_far = 0, 0.0
    with tqdm(total=round(box.seconds), desc="numerals", unit="s", mininterval=5) as bar:
        while not box.used_up:
            crops, numerals, spots = rendered(rng, sets, RENDERED)
            chosen = rng.choice(suited, PHOTOGRAPHED)
            quilts, in_quilts, quilt_spots = _quilts(rng, sets)
            batch = as_batch(np.concatenate([crops, _photographed(rng, pictures, chosen), quilts]))
            inputs = torch.from_numpy(batch).contiguous(memory_format=torch.channels_last)
            with fast_floats():
                places = model.places(inputs).float()
            optimizer.param_groups[0]["lr"] = box.rate(PEAK_RATE)
            optimizer.zero_grad()
            numbers = torch.from_numpy(labels[chosen] % 9 + 1)
            loss = _loss(places[:-QUILTS], numerals, spots, numbers)
            corners = places[-QUILTS:][torch.arange(4 * QUILTS) // 4, :, quilt_spots]
            (loss + 2 * nn.functional.cross_entropy(corners, in_quilts)).backward()
            optimizer.step()
            right = (places[:RENDERED].amax(2).argmax(1) == numerals).float().mean().item()
            steps, right_so_far = steps + 1, right_so_far * 0.98 + right * 0.02
            bar.set_postfix(right=f"{right_so_far:.3f}", crops=steps * len(batch), refresh=False)
            bar.update(round(min(box.spent, box.seconds)) - bar.n)
            if steps % 200 == 0 or box.used_up:
                torch.save(model.state_dict(), checkpoint(work))
                box.save()
