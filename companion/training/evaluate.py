"""Prints every figure of the model card."""

from pathlib import Path

from companion.laptop.imaging.models import open_ports
from companion.training.measures import (
    ablation,
    layouts,
    photos,
    seats,
    several_looks,
    teaching,
    warnings,
)
from companion.training.measures.harness import Bench
from companion.vision.pipeline import Reader

PARTS = ("photos", "seats", "warnings", "frames", "layouts", "teaching", "ablation")


def report(
    corpus: Path, models: Path, threads: int, misread: Path | None, only: str | None
) -> None:
    bench = Bench(Reader(open_ports(models, threads)), corpus, misread)
    parts = [only] if only else PARTS
    results = []  # the warnings are judged on the real photos, so those are read for them too
    if {"photos", "warnings"} & set(parts):
        results += photos.report(bench)
    if {"seats", "warnings"} & set(parts):
        results += seats.report(bench)
    if "warnings" in parts:
        warnings.report(bench, results)
    if "frames" in parts:
        several_looks.report(bench)
    if "layouts" in parts:
        layouts.report(bench)
    if "teaching" in parts:
        teaching.report(bench)
    if "ablation" in parts:
        ablation.report(bench)
