"""Simulated inputs, made from real ones. They measure speed and memory, never accuracy."""

import csv
import io
import lzma
import random
import zipfile
from datetime import datetime, timedelta
from itertools import accumulate, cycle, islice
from pathlib import Path


def label_names(data, split):
    lines = (data / "landmarks" / f"{split}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [line.partition("\t")[0] for line in lines]


def write_lines(name, lines):
    with Path(name).open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return name


def postal(data, copies):
    """KEN_ALL. Each further copy has its own municipalities and towns."""
    text = zipfile.ZipFile(data / "postal" / "ken_all.zip").read("KEN_ALL.CSV").decode("cp932")
    with Path(f"postal{copies}.csv").open("w", encoding="cp932", newline="") as file:
        file.write(text)
        for prefix in "甲乙丙丁戊己庚辛壬"[: copies - 1]:
            rows = csv.reader(io.StringIO(text))
            csv.writer(file).writerows([*row[:7], prefix + row[7], prefix + row[8], *row[9:]] for row in rows)
    return file.name


def names(data, count):
    """The head of one real name on the tail of another, which keeps the real lengths."""
    real, chance, made = label_names(data, "train"), random.Random(0), {}
    while len(made) < count:
        one, other = chance.choices(real, k=2)
        made[one[: len(one) // 2 + 1] + other[len(other) // 2 + 1 :]] = None
    return write_lines(f"names{count}.txt", made)


def queries(data, count):
    """One to three words, drawn by Zipf's law from a vocabulary that grows with the log. A third have no space."""
    words = Path(names(data, int(300 * count**0.5))).read_text(encoding="utf-8").splitlines()
    chance, weights = random.Random(0), list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def lines():
        while True:
            drawn = iter(chance.choices(words, cum_weights=weights, k=60_000))
            for size in (1, 2, 3) * 10_000:
                yield " ".join(islice(drawn, size))

    return write_lines(f"queries{count}.txt", islice(lines(), count))


def text_lines(*folders):
    files = sorted(file for folder in folders for file in folder.glob("*.xz"))
    return [line for file in files for line in lzma.decompress(file.read_bytes()).decode().split("\n") if line]


def survey(data, count):
    """The real survey's answers, again and again if need be, with invented times over two years."""
    answers = [
        line
        for line in lzma.decompress((data / "text/informal/fukui_survey.txt.xz").read_bytes()).decode().split("\n")
        if line
    ]
    with Path(f"survey{count}.csv").open("w", encoding="utf-8", newline="") as file:
        times = (datetime(2023, 1, 1) + timedelta(days=730 * number / count) for number in range(count))
        csv.writer(file).writerow(["date", "comment"])
        csv.writer(file).writerows(
            (f"{time:%Y/%m/%d %H:%M:%S}", text) for time, text in zip(times, cycle(answers), strict=False)
        )
    return file.name


def corpus(data, copies):
    """The informal text. Copies would be dropped as repeats, so each further one joins its lines in new pairs."""
    real, chance = text_lines(data / "text" / "informal"), random.Random(0)

    def lines():
        yield from real
        for _ in range(copies - 1):
            chance.shuffle(real)
            yield from map(" ".join, zip(real[::2], real[1::2], strict=False))

    return write_lines(f"corpus{copies}.txt", lines())
