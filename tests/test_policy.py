import pytest

from placedict import NameRecord
from placedict.dictionary import policy
from placedict.records import Decision, Origin

BOTH, PLACES = ("places", "landmarks"), ("places",)
LISTED = {"origin": Origin.GAZETTEER, "in_gazetteer": True, "sites": 1}
MINED = {"origin": Origin.MINED}


@pytest.mark.parametrize(
    ("facts", "auto", "reason", "profiles"),
    [
        ({"decision": Decision.LANDMARK, "harm": "cuts", "sites": 9}, False, "decided", BOTH),
        ({"decision": Decision.PLACE, "sure_landmark": True}, False, "decided", PLACES),
        (LISTED | {"decision": Decision.AMBIGUOUS}, True, "decided", ()),
        (LISTED | {"decision": Decision.REJECT, "sure_landmark": True}, True, "decided", ()),
        (LISTED | {"harm": "cuts"}, True, "withheld", ()),
        (LISTED, False, "gazetteer", PLACES),
        (LISTED | {"is_landmark": True}, False, "gazetteer", PLACES),
        (LISTED | {"sure_landmark": True, "is_place": False}, False, "gazetteer", BOTH),
        (LISTED | {"sure_landmark": True, "sites": 2}, False, "gazetteer", PLACES),
        (MINED | {"sure_place": True}, False, "waiting", ()),
        (MINED | {"is_place": True}, True, "waiting", ()),
        (MINED | {"sure_place": True, "is_landmark": False}, True, "auto", PLACES),
        (MINED | {"sure_landmark": True}, True, "auto", BOTH),
        (MINED | {"sure_place": True, "harm": "cuts"}, True, "withheld", ()),
        ({"origin": Origin.LABELS, "sure_landmark": True}, True, "label_only", ()),
    ],
)
def test_the_first_clause_that_applies_wins(facts, auto, reason, profiles):
    assert policy.rule(NameRecord("名前", **facts), auto=auto) == (reason, profiles)
