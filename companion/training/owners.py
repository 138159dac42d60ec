"""Trains the model of whose tile is whose: attention between tiles, steered by how they lie."""

import pickle
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm, trange

from companion.training.load_exported import revive_by_name
from companion.training.simulated_tables.views import any_view
from companion.training.timebox import TimeBox
from companion.vision.image.boxes import Floats
from companion.vision.layout.owner_features import COUNTED, PAIR_FEATURES, TILE_FEATURES, features
from companion.vision.layout.owners import ROLES
from companion.vision.layout.plane import from_above

WIDTH, PAIR_WIDTH, HEADS, LAYERS = 64, 24, 4, 4
BATCH, PEAK_RATE = 24, 0.004
SHARDS, BATCHES_PER_SHARD = 9, 200
HAND_SIZES = torch.arange(9.0, 21.0)
Batch = tuple[Floats, Floats, Floats]  # tiles' features, pairs' features, roles; -1 pads the roles


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.ask = nn.Linear(WIDTH, 3 * WIDTH)
        self.merge = nn.Linear(WIDTH + HEADS * PAIR_WIDTH, WIDTH)
        self.think = nn.Sequential(
            nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, tiles: Tensor, pairs: Tensor, steer: Tensor) -> Tensor:
        tables, count = tiles.shape[:2]
        parts = self.ask(self.before(tiles)).reshape(tables, count, 3, HEADS, WIDTH // HEADS)
        query, key, value = parts.permute(2, 0, 3, 1, 4)
        heed = (query @ key.transpose(2, 3) / (WIDTH // HEADS) ** 0.5 + steer).softmax(3)
        heard = (heed @ value).transpose(1, 2).flatten(2), (heed.transpose(1, 2) @ pairs).flatten(2)
        tiles = tiles + self.merge(torch.cat(heard, 2))
        return tiles + self.think(self.after(tiles))


class OwnerNet(nn.Module):
    """Gives each tile's role scores. Halfway it guesses them, and counts the hand so guessed."""

    def __init__(self) -> None:
        super().__init__()
        self.tile = nn.Sequential(
            nn.Linear(TILE_FEATURES, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH)
        )
        self.pair = nn.Sequential(nn.Linear(PAIR_FEATURES, PAIR_WIDTH), nn.ReLU(inplace=True))
        self.steer = nn.Linear(PAIR_WIDTH, HEADS * LAYERS)
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        self.count = nn.Linear(COUNTED * len(HAND_SIZES), WIDTH)
        self.guess = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(ROLES)))
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(ROLES)))

    def forward(self, tile_features: Tensor, pair_features: Tensor) -> tuple[Tensor, Tensor]:
        tiles, pairs = self.tile(tile_features), self.pair(pair_features)
        # Multiplying the mask would export a Cast, which models must avoid: see docs/training.md.
        is_padding = tile_features.abs().sum(2) == 0
        padding = torch.where(is_padding, -1e4, 0.0)[:, None, None]
        steers = (self.steer(pairs).permute(0, 3, 1, 2) * 4 + padding).split(HEADS, 1)
        for layer, steer in zip(self.layers[:2], steers[:2], strict=True):
            tiles = layer(tiles, pairs, steer)
        guess = self.guess(tiles)
        own = 1 - guess.detach().softmax(2)[..., :1]
        held = (own * tile_features[..., :COUNTED]).sum(1)
        tiles = tiles + self.count((held[..., None] - HAND_SIZES).tanh().flatten(1))[:, None]
        for layer, steer in zip(self.layers[2:], steers[2:], strict=True):
            tiles = layer(tiles, pairs, steer)
        return self.head(tiles), guess


def checkpoint(work: Path) -> Path:
    return work / "owners" / "last.pt"


def load_net(work: Path) -> OwnerNet:
    model = OwnerNet()
    model.load_state_dict(torch.load(checkpoint(work)))
    return model


def simulated(seed: list[int], batches: int) -> list[Batch]:
    """Tables of like size share a batch, so that little of it is padding."""
    rng = np.random.default_rng(seed)
    views = sorted((any_view(rng) for _ in range(batches * BATCH)), key=lambda it: len(it.names))
    made = []
    for first in range(0, len(views), BATCH):
        most = len(views[first + BATCH - 1].names)
        tiles = np.zeros((BATCH, most, TILE_FEATURES), np.float16)
        pairs = np.zeros((BATCH, most, most, PAIR_FEATURES), np.float16)
        roles = np.full((BATCH, most), -1)
        for place, view in enumerate(views[first : first + BATCH]):
            count = len(view.names)
            found = features(view.corners, from_above(view.corners), view.names, view.frame)
            tiles[place, :count], pairs[place, :count, :count] = found
            roles[place, :count] = [ROLES.index(role) for role in view.roles]
        made.append((tiles, pairs, roles))
    return made


def _data(folder: Path, seed: int) -> list[Batch]:
    batches: list[Batch] = []
    for shard in trange(SHARDS, desc="tables"):
        file = folder / f"{seed}-{shard}.pickle"
        if not file.exists():
            file.write_bytes(pickle.dumps(simulated([seed, shard], BATCHES_PER_SHARD)))
        batches += pickle.loads(file.read_bytes())
    return batches


def scores_of(model: OwnerNet, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """Returns the scores, halfway guesses and true roles of a batch's tiles, without padding."""
    tiles, pairs, roles = map(torch.from_numpy, batch)
    scores, guess = model(tiles.float(), pairs.float())
    return scores[roles >= 0], guess[roles >= 0], roles[roles >= 0]


def _loss(scores: Tensor, roles: Tensor) -> Tensor:
    """Whose a tile is counts twice: once alone, and once in its role."""
    own = scores[:, 1:].logsumexp(1) - scores[:, 0]
    whose = nn.functional.binary_cross_entropy_with_logits(own, (roles > 0).float())
    return whose + nn.functional.cross_entropy(scores, roles)


def train(work: Path, minutes: float, seed: int, threads: int, start_from: Path | None) -> None:
    """Trains until the time box is used up, resuming from the checkpoint if there is one."""
    box = TimeBox(work / "owners", minutes, going_on=bool(start_from))
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    batches, rng = _data(work / "owners", seed), np.random.default_rng(seed)
    resume = checkpoint(work).exists()
    model = load_net(work) if resume else OwnerNet()
    if start_from and not resume:
        revive_by_name(model, start_from / "owners.onnx")
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    steps, loss_so_far = 0, 0.0
    with tqdm(total=round(box.seconds), desc="owners", unit="s", mininterval=5) as bar:
        while not box.used_up:
            scores, guess, roles = scores_of(model, batches[rng.integers(len(batches))])
            loss = _loss(scores, roles)
            optimizer.param_groups[0]["lr"] = box.rate(PEAK_RATE)
            optimizer.zero_grad()
            (loss + 0.3 * _loss(guess, roles)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimizer.step()
            steps, loss_so_far = steps + 1, loss_so_far * 0.995 + loss.item() * 0.005
            bar.set_postfix(loss=f"{loss_so_far:.3f}", tables=steps * BATCH, refresh=False)
            bar.update(round(min(box.spent, box.seconds)) - bar.n)
            if steps % 300 == 0 or box.used_up:
                torch.save(model.state_dict(), checkpoint(work))
                box.save()
