"""The export rule. `export`, `explain`, `list`, `tag` and review all ask it, so they cannot disagree."""

from placedict.japanese.annotations import without_note
from placedict.records import Decision, NameRecord, Origin, Profile, Reason

_BOTH = (Profile.PLACES, Profile.LANDMARKS)
_PROFILES_BY_DECISION = {Decision.LANDMARK: _BOTH, Decision.PLACE: (Profile.PLACES,)}


def rule(record: NameRecord, *, auto: bool = False) -> tuple[Reason, tuple[Profile, ...]]:
    """The first clause that applies, and the profiles that the name enters."""
    if record.decision:
        return Reason.DECIDED, _PROFILES_BY_DECISION.get(record.decision, ())
    if record.origin is Origin.LABELS:
        return Reason.LABEL_ONLY, ()
    if record.in_gazetteer and without_note(record.name):
        return Reason.ANNOTATED, ()
    if record.harm:
        return Reason.WITHHELD, ()
    profiles = _BOTH if record.sure_landmark and record.sites <= 1 else (Profile.PLACES,)
    if record.in_gazetteer:
        return Reason.GAZETTEER, profiles
    if auto and (record.sure_place or record.sure_landmark):
        return Reason.AUTO, profiles
    return Reason.WAITING, ()


def why(record: NameRecord) -> str:
    """The ruling in words."""
    where = f"exported in {' and '.join(record.profiles)}" if record.profiles else "not exported"
    if record.reason is Reason.DECIDED:
        return f"You decided {record.decision}: {where}."
    if record.origin is Origin.BUILT_IN:
        return "Only the built-in data has it: `export --national` takes it, unless it would do harm."
    if record.reason is Reason.LABEL_ONLY:
        return "It is only a training label: not exported."
    if record.reason is Reason.ANNOTATED:
        return f"Nobody writes it with its note: {without_note(record.name)} stands for it."
    if record.reason is Reason.WITHHELD:
        return f"Withheld until you decide, because {record.harm}."
    automatic = rule(record, auto=True)[1]
    if record.reason is Reason.WAITING:
        ruling = "A candidate: it waits for review" + (", or for --auto." if automatic else ".")
    else:
        ruling = f"{'A gazetteer lists it' if record.in_gazetteer else 'It scores highly'}: {where}."
    if record.sites > 1 and (record.landmark_score is not None or record.kind == "chain"):
        sites = "it is a chain" if record.kind == "chain" else f"it is known at {record.sites:,} sites"
        return f"{ruling} It is never an automatic landmark, because {sites}."
    if record.is_landmark and Profile.LANDMARKS not in automatic:
        return f"{ruling} Its landmark score is out of date, or not high enough to trust without review."
    return ruling
