"""Posts, out of the wrappers in which X's archives and APIs keep them."""

from collections.abc import Iterator
from typing import Any

Document = dict[str, Any]

_WRAPPERS = ("tweet", "noteTweet", "data", "statuses")
_LONG_TEXTS = ("extended_tweet", "note_tweet", "core")


def unwrapped(document: Document) -> Iterator[Document]:
    """The records in a document, most often itself. A post has its whole text as `text`; a retweet has none."""
    wrapped = next((document[key] for key in _WRAPPERS if isinstance(document.get(key), dict | list)), None)
    inner = [one for one in (wrapped if isinstance(wrapped, list) else [wrapped]) if isinstance(one, dict)]
    for record in inner if inner and not document.keys() & {"text", "name"} else [document]:
        holders = [holder for key in _LONG_TEXTS if isinstance(holder := record.get(key), dict)]
        texts = (holder.get(key) for holder in (*holders, record) for key in ("full_text", "text"))
        text = "" if _is_retweet(record) else next((text for text in texts if isinstance(text, str)), None)
        yield (
            record if text is None else record | {"text": text} | ({"full_text": text} if "full_text" in record else {})
        )


def _is_retweet(post: Document) -> bool:
    references = post.get("referenced_tweets")
    kinds = [one.get("type") for one in references if isinstance(one, dict)] if isinstance(references, list) else []
    return bool(post.get("retweeted_status")) or "retweeted" in kinds
