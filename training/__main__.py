"""Build the network's weights: `python -m training DATA WORK`. Run it again to resume."""

import argparse
from pathlib import Path

from training import stages

STAGES = {
    "teacher": stages.train_teacher,
    "export-teacher": stages.export_teacher,
    "gold": stages.train_on_gold,
    "label": stages.label,
    "distil": stages.distil,
    "label-more": stages.label_more,
    "polish": stages.polish,
    "salience": stages.train_salience,
    "link-teacher": stages.train_link_teacher,
    "label-links": stages.label_links,
    "finish": stages.finish,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    parser.add_argument("work", type=Path, help="where checkpoints go, and in the end the folder `weights`")
    parser.add_argument("--stage", choices=STAGES, action="append", help="run only this stage, even if done")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for name in arguments.stage or STAGES:
        done = arguments.work / f"{name}.done"
        if arguments.stage or not done.exists():
            STAGES[name](arguments.data, arguments.work)
            done.touch()


if __name__ == "__main__":
    main()
