"""Prints every figure of the model card."""

from pathlib import Path

from companion.laptop.imaging.models import open_ports
from companion.training.measures import ablation, layouts, photos, teaching
from companion.training.measures.harness import Bench
from companion.vision.pipeline import Reader

PARTS = {
    "photos": photos.report,
    "layouts": layouts.report,
    "teaching": teaching.report,
    "ablation": ablation.report,
}


def report(
    corpus: Path, models: Path, threads: int, misread: Path | None, only: str | None
) -> None:
    bench = Bench(Reader(open_ports(models, threads)), corpus, misread)
    for part in [only] if only else PARTS:
        PARTS[part](bench)
        print()
