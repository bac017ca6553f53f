"""What both model files say of themselves."""

from typing import Any

CARD: dict[str, Any] = {
    "licence": "CC BY-SA 4.0",
    "teacher": "FacebookAI/xlm-roberta-base (MIT)",
    "sources": [
        "UD Japanese GSD, with named entities labelled by Megagon Labs (CC BY-SA 4.0)",
        "Stockmark's Wikipedia named entities (CC BY-SA 3.0)",
        "Wikipedia Annotated Corpus, Kyoto University (CC BY-SA 4.0); the text only",
        "Wikipedia contributors, via NICT's Kyoto corpus and Skelter Labs' JaQuAD (CC BY-SA 3.0)",
        "ウィキニュース contributors (CC BY 2.5)",
        "hotel dialogues and reviews: Megagon Labs, Recruit (CC BY 4.0)",
        "福井県観光連盟's tourist survey (CC BY)",
        "news chat: Akasaki and Kaji, Yahoo Japan (CC BY 4.0)",
        "RealPersonaChat, multi-party chat and JMultiWOZ: nu-dialogue, LLM-jp (CC BY-SA 4.0)",
        "Open 2channel dialogue corpus, Inaba (Apache-2.0)",
        "chiVe word vectors, Works Applications (Apache-2.0)",
        "towns: Geolonia (CC BY 4.0); mountains: 国土地理院; Wikipedia's geotags (CC BY-SA); the linker only",
        "placedict's model-labelled lines, invented posts and built-in places",
    ],
}
