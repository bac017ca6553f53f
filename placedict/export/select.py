"""Which names get rows: the export rule, then what the analyser already knows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from placedict.dictionary import policy
from placedict.dictionary.ordinary import collision, is_safe_by_use
from placedict.dictionary.reading import derived_reading
from placedict.dictionary.rulings import ruled
from placedict.dictionary.words import Target, Word
from placedict.japanese import lattice
from placedict.japanese.mecab import Token, unidic
from placedict.japanese.spellings import written_forms
from placedict.japanese.text import closed_up
from placedict.records import Decision, NameRecord, Profile, Reason


@dataclass
class Selection:
    records: list[NameRecord] = field(default_factory=list)
    """The names that the rule lets into the profile."""
    parts: dict[str, Sequence[Token]] = field(default_factory=dict)
    """How unidic-lite splits each name, once its spaces are closed up."""
    harms: dict[str, str] = field(default_factory=dict)
    refused_spellings: set[str] = field(default_factory=set)
    """A name that a person turned down must not come back as another name's spelling."""

    @property
    def barred(self) -> set[str]:
        return self.refused_spellings | self.harms.keys()


def select(records: Iterable[NameRecord], profile: Profile, *, auto: bool) -> Selection:
    selection = Selection()
    for record in records:
        if record.decision in (Decision.AMBIGUOUS, Decision.REJECT):
            selection.refused_spellings.add(record.name)
        # A name that would stay out even if it were harmless is not worth parsing.
        if profile not in policy.rule(record, auto=auto)[1]:
            continue
        surface = closed_up(record.name)
        tokens = lattice.parts(unidic(), surface)
        if ruled(record, auto=auto, tokens=tokens).reason is Reason.WITHHELD:
            selection.harms[record.name] = str(record.harm)
        else:
            selection.records.append(record)
            selection.parts[surface] = tokens
    return selection


def words_for(selection: Selection, target: Target) -> list[Word]:
    """A word for each spelling that the analyser does not already read as a place. Adds to the selection's harms."""
    taken = {target.key(name) for name in selection.barred}
    taken -= {target.key(record.name) for record in selection.records if record.decision}
    spelt = [(record, target.spellings(record.name)) for record in selection.records]
    # A name's own spelling comes before another's variant, and a person's decision before the rest.
    spelt.sort(key=lambda pair: not pair[0].decision)
    own = [(record, forms[0]) for record, forms in spelt]
    variants = [(record, form) for record, forms in spelt for form in forms[1:]]
    words = []
    refusals: dict[str, str] = {}
    for record, surface in own + variants:
        if (key := target.key(surface)) in taken or record.name in selection.harms:
            continue
        taken.add(key)
        parsed = selection.parts.get(surface) if target.parser is unidic() else None
        word = Word(surface, record, Profile.LANDMARKS in record.profiles, _reading(record, selection))
        word.parts = parsed or lattice.parts(target.parser, surface)
        if word.is_known if target.has_costs else lattice.whole_word(word.parts, surface):
            continue
        if refusal := target.refusal(word):
            if surface == record.name:
                refusals[record.name] = refusal
        elif not record.decision and (harm := _harm(word)):
            if surface == record.name:
                selection.harms[record.name] = harm
        else:
            words.append(word)
    # A name that cannot be written with its space is still there without it.
    written = {word.surface for word in words}
    selection.harms |= {name: why for name, why in refusals.items() if closed_up(name) not in written}
    words = [word for word in words if word.record.name not in selection.harms]
    return target.shaped(sorted(words, key=lambda word: word.surface))


def _reading(record: NameRecord, selection: Selection) -> str | None:
    return record.reading or derived_reading(record.name, selection.parts[closed_up(record.name)])


def _harm(word: Word) -> str | None:
    """What the name's own check in unidic-lite could not see: other spellings, and other dictionaries."""
    if whole := lattice.whole_word(word.parts, word.surface):
        is_a_name = whole.is_name_of_a_thing
        return None if is_a_name or is_safe_by_use(word.record, whole) else "the analyser knows it as another word"
    # 五ケ所 is a town, but 五ヶ所 is how people count places.
    is_respelt = word.surface != closed_up(word.record.name) and word.surface in written_forms(word.record.name)[1:]
    if is_respelt and (harm := collision(replace(word.record, name=word.surface))):
        return harm
    return None
