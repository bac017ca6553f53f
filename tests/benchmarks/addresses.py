"""How many postal towns an export splits that plain MeCab kept whole in their address.

python tests/benchmarks/addresses.py DATA/postal/utf_ken_all.zip EXPORT [DICDIR]
"""

import csv
import io
import os
import shlex
import sys
import zipfile

import fugashi
import unidic_lite


def addresses(postal_zip):
    with zipfile.ZipFile(postal_zip) as archive:
        rows = csv.reader(io.TextIOWrapper(archive.open(archive.namelist()[0]), encoding="utf-8"))
        return sorted({(row[6] + row[7], row[8].partition("（")[0]) for row in rows if "場合" not in row[8]})


def main(postal_zip, export, dicdir=unidic_lite.DICDIR):
    plain = ["-r", os.devnull, "-d", dicdir, "-Owakati"]
    before, after = (fugashi.GenericTagger(shlex.join(plain + more)) for more in ([], ["-u", f"{export}/user.dic"]))
    split, whole_before, whole_after, every = [], 0, 0, addresses(postal_zip)
    for area, town in every:
        was, now = (tagger.parse(area + town).split() for tagger in (before, after))
        whole_before, whole_after = whole_before + (was[-1] == town), whole_after + (now[-1] == town)
        if was[-1] == town != now[-1]:
            split.append("|".join(now))
    print(f"{len(every):,} addresses; town whole before {whole_before:,}, after {whole_after:,}")
    print(f"newly split: {len(split)}", *split[:30])


if __name__ == "__main__":
    main(*sys.argv[1:])
