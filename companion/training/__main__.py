"""Runs one step of training: python -m companion.training STEP. See docs/training.md."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path

import cv2

from companion.bundled import MODELS
from companion.errors import CompanionError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m companion.training")
    add = parser.add_argument
    add(
        "step",
        choices=(
            "dataset",
            "detector",
            "classifier",
            "numerals",
            "owners",
            "export",
            "evaluate",
            "sample",
        ),
    )
    add("--corpus", type=Path, default=Path("../shared"), help="holds photos/, crops/ and art/")
    add("--icons", type=Path, default=Path("runs/package/icons.json"), help="see docs/training.md")
    add("--work", type=Path, default=Path("runs/first"), help="data set and checkpoints")
    add("--models", type=Path, default=MODELS, help="export to, or evaluate, this folder")
    add("--seed", type=int, default=1)
    add("--threads", type=int, default=1)
    add("--shards", type=int, nargs=2, default=(0, 32), metavar=("FROM", "TO"))
    add("--mend-with", type=Path, help="models that complete the photos' labels")
    add("--minutes", type=float, default=20, help="time box; run again to resume")
    add("--start-from", type=Path, help="a folder of exported models to go on from")
    add("--misread", type=Path, help="evaluate: save the misread pictures here, outlined")
    add(
        "--only",
        choices=("photos", "seats", "warnings", "frames", "layouts", "teaching", "ablation"),
        help="evaluate: one part alone",
    )
    return parser


def main() -> None:
    args = _parser().parse_args()
    os.environ["OMP_NUM_THREADS"] = str(args.threads)  # torch reads it on import
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    cv2.setNumThreads(args.threads)
    step = import_module(f"companion.training.{args.step}")
    if args.step == "dataset":
        step.build(
            args.corpus, args.icons, args.work, range(*args.shards), args.seed, args.mend_with
        )
    elif args.step == "export":
        step.export(args.work, args.models, args.start_from or MODELS)
    elif args.step == "evaluate":
        step.report(args.corpus, args.models, args.threads, args.misread, args.only)
    elif args.step == "sample":
        step.save()
    else:
        step.train(args.work, args.minutes, args.seed, args.threads, args.start_from)


if __name__ == "__main__":
    try:
        main()
    except CompanionError as error:
        sys.exit(str(error))
