"""What users would do without placedict. Run as `peers.py NAME ARGUMENT...`."""

import csv
import sys
import time
from pathlib import Path

BERT_BASE = "google-bert/bert-base-multilingual-cased"


def lines_of(file):
    return Path(file).read_text(encoding="utf-8").splitlines()


def plain_discovery(corpus, gazetteer):
    """The published method, written the obvious way."""
    import os

    import fugashi
    import numpy as np
    from gensim.models import Word2Vec
    from sklearn.cluster import KMeans

    tagger, known = fugashi.Tagger("-Owakati"), set(lines_of(gazetteer))
    with Path("tokens.txt").open("w", encoding="utf-8") as file:
        file.writelines(tagger.parse(line) + "\n" for line in lines_of(corpus))
    vectors = Word2Vec(corpus_file="tokens.txt", vector_size=200, window=5, negative=5, hs=1, workers=os.cpu_count()).wv
    ratios = [np.mean([other in known for other, _ in vectors.most_similar(word)]) for word in vectors.index_to_key]
    seeds = [word for word in vectors.index_to_key if word in known and len(word) > 1][:60]
    near = sorted({other for seed in seeds for other, _ in vectors.most_similar(seed, topn=100)})
    KMeans(50).fit(vectors[near])
    print(sum(ratio >= 0.1 for ratio in ratios))


def dump_into_mecab(gazetteer, folder):
    """Every name at one cost, unchecked."""
    import shlex

    import fugashi
    import unidic_lite

    Path(folder).mkdir(exist_ok=True)
    source, compiled = str(Path(folder, "user.csv")), str(Path(folder, "user.dic"))
    with Path(source).open("w", encoding="utf-8", newline="") as file:
        rows = ([name, 4792, 4792, 3000, "名詞", "固有名詞", "地名", "一般", *"*" * 22] for name in lines_of(gazetteer))
        csv.writer(file, lineterminator="\n").writerows(rows)
    fugashi.build_dictionary(
        shlex.join(["-", "-d", unidic_lite.DICDIR, "-u", compiled, "-f", "utf8", "-t", "utf8", source])
    )


def ginza(text):
    """Prints characters a second, with loading left out."""
    import spacy

    nlp, lines = spacy.load("ja_ginza"), lines_of(text)
    start = time.perf_counter()
    for document in nlp.pipe(lines):
        list(document.ents)
    print(sum(map(len, lines)) / (time.perf_counter() - start))


def torch_bert(folder, names):
    """transformers in batches of 32. Prints names a second, with loading left out."""
    import torch
    import transformers

    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder).eval()
    with torch.inference_mode():
        _in_batches(folder, names, "pt", lambda batch: model(**batch))


def plain_onnx_bert(folder, names):
    """The float export on ONNX Runtime, in the same batches. Also leaves the logits in logits.npy."""
    import numpy as np
    import onnxruntime

    session = onnxruntime.InferenceSession(f"{folder}/model.onnx")
    np.save(
        "logits.npy", np.concatenate(_in_batches(folder, names, "np", lambda batch: session.run(None, dict(batch))[0]))
    )


def _in_batches(folder, names, tensors, run):
    import transformers

    tokenizer, lines = transformers.AutoTokenizer.from_pretrained(folder), lines_of(names)
    start = time.perf_counter()
    results = [
        run(tokenizer(lines[at : at + 32], padding=True, return_tensors=tensors)) for at in range(0, len(lines), 32)
    ]
    print(len(lines) / (time.perf_counter() - start))
    return results


def make_bert_base(labels, folder):
    """Multilingual BERT-base, fine-tuned briefly on 8,000 names and exported as Optimum lays it out."""
    import torch
    import transformers

    torch.manual_seed(0)
    rows = [line.split("\t") for line in lines_of(labels)[1:8_001]]
    tokenizer = transformers.AutoTokenizer.from_pretrained(BERT_BASE)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(BERT_BASE).train()
    model.bert.embeddings.requires_grad_(False)
    optimiser = torch.optim.AdamW(
        [weights for weights in model.parameters() if weights.requires_grad], 5e-5, fused=True
    )
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, 10, len(rows) // 64)
    for at in range(0, len(rows), 64):
        texts, targets = zip(*((row[0], int(row[1])) for row in rows[at : at + 64]), strict=True)
        batch = tokenizer(list(texts), padding=True, truncation=True, max_length=16, return_tensors="pt")
        with torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))):
            loss = model(**batch, labels=torch.tensor(targets)).loss
        loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    model.eval().save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    shapes = {name: {0: "batch_size", 1: "sequence_length"} for name in batch}
    torch.onnx.export(model, (), f"{folder}/model.onnx", kwargs=dict(batch), dynamic_shapes=shapes, external_data=False)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
