"""What the queues are called, and why a name is in one."""

from placedict.records import Explanation, Queue

QUEUE_TITLES = {
    Queue.NEW: "Likely new places",
    Queue.CANDIDATES: "Names from your lists",
    Queue.RECENT: "New in the latest text",
    Queue.KNOWN: "Places that are already known",
    Queue.LANDMARKS: "Uncertain landmarks",
    Queue.WITHHELD: "Withheld as harmful",
    Queue.CLUSTERS: "By cluster",
    Queue.DECIDED: "Already decided",
    Queue.ALL: "All names",
}
_WHY_QUEUED = {
    Queue.NEW: "Used like a place, but in no gazetteer.",
    Queue.RECENT: "Used like a place, and not in your earlier text.",
    Queue.KNOWN: "MeCab or the built-in data has it, but none of your lists does.",
    Queue.CANDIDATES: "From a name list, and not yet known to be a place.",
    Queue.LANDMARKS: "Perhaps a landmark, but the model is not sure.",
    Queue.CLUSTERS: "Clustered with known places. Press c to select the cluster.",
}


def why_queued(explanation: Explanation, queue: Queue, *, is_audit: bool) -> str:
    if explanation.record.decision or explanation.record.harm:
        return explanation.why
    if queue is Queue.WITHHELD and explanation.harms:
        return " ".join(f"Withheld from {target}, because {harm}." for target, harm in explanation.harms.items())
    if is_audit:
        return "Drawn at random, to measure how often --auto is right."
    return _WHY_QUEUED.get(queue, explanation.why)
