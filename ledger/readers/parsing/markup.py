"""Read XML safely, as elements that know their line.

Entities are refused and nothing is ever fetched. Tags and attribute names are in lower case and
without their namespace, since programs disagree on both.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ledger.readers.parsing import limits
from ledger.readers.records import Notice, Unreadable
from ledger.readers.source import Source
from ledger.text.wording import counted
from projections.core.messages import Message

_BEFORE_ROOT = re.compile(
    r"\s*(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)", re.S | re.I
)
_TAG = re.compile(r"(</?(?:[\w.-]+:)?)([\w.-]+)")


@dataclass(slots=True)
class Element:
    tag: str
    line: int
    attributes: dict[str, str]
    text: str = ""  # stripped
    children: list["Element"] = field(default_factory=list)

    def find(self, tag: str) -> "Element | None":
        """Return the first child with this tag."""
        return next((child for child in self.children if child.tag == tag), None)

    def findall(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def text_of(self, tag: str) -> str:
        """Return the text of the first child with this tag, or ""."""
        child = self.find(tag)
        return child.text if child else ""

    def iter(self, tag: str) -> Iterator["Element"]:
        """Yield every element with this tag at any depth below, in the order of the file."""
        for child in self.children:
            if child.tag == tag:
                yield child
            yield from child.iter(tag)


def root_tag(source: Source) -> str:
    """Return the tag of the outermost element, or "" if this is not XML. For recognisers."""
    at = 0
    while skipped := _BEFORE_ROOT.match(source.head, at):
        at = skipped.end()
    match = _TAG.match(source.head[at:].lstrip())
    return match[2].lower() if match else ""


def parse_xml(source: Source) -> Element:
    """Return the root element. Raises Unreadable."""
    text = source.text
    elements, attributes = text.count("<") - text.count("</"), text.count("=")
    if elements > limits.XML_ELEMENTS:
        raise limits.exceeded("the XML", counted(limits.XML_ELEMENTS, "element"), "split the file")
    # The parser copies the text, and the elements hold it once more.
    source.memory.spend((elements + attributes) * limits.ELEMENT_SIZE + 3 * sys.getsizeof(text))
    try:
        return _parse(text)
    except Unreadable as fault:
        if "mismatched tag" not in str(fault):
            raise
        line = fault.problem.line
    root = _parse(_TAG.sub(lambda tag: tag[1] + tag[2].lower(), text))
    message = Message(
        "xml-tag-case", "a tag closes in another case than it opens; it is read as the same tag"
    )
    source.notices.append(Notice(line, message))
    return root


def _parse(text: str) -> Element:
    from xml.parsers.expat import ErrorString

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser, ParseError

    body = text.lstrip()
    builder = _Builder(text.count("\n", 0, len(text) - len(body)))
    parser = DefusedXMLParser(target=builder)
    builder.expat = parser.parser
    try:
        parser.feed(body)
        parser.close()
        return builder.close()
    except DefusedXmlException:
        message = Message(
            "xml-entities",
            "XML that declares entities is not read: remove the <!ENTITY> declarations",
        )
        raise Unreadable(message, builder.line()) from None
    except ParseError as error:
        message = Message(
            "xml-broken",
            "the XML is broken here ({reason}): mend it, or export it again",
            reason=ErrorString(error.code),
        )
        raise Unreadable(message, error.position[0] + builder.lines_before) from None
    finally:
        builder.release()


class _Builder:
    """Builds the elements as the parser reports them."""

    def __init__(self, lines_before: int) -> None:
        self.lines_before = lines_before
        self.expat: Any = None
        self._open: list[tuple[Element, list[str]]] = [(Element("", 0, {}), [])]

    def line(self) -> int:
        return int(self.expat.CurrentLineNumber) + self.lines_before

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > limits.XML_DEPTH:
            limit = counted(limits.XML_DEPTH, "level")
            raise limits.exceeded("the XML's depth", limit, "export it again", self.line())
        named = {_local(name): value.strip() for name, value in attributes.items()}
        element = Element(_local(tag), self.line(), named)
        self._open[-1][0].children.append(element)
        self._open.append((element, []))

    def data(self, text: str) -> None:
        self._open[-1][1].append(text)

    def end(self, tag: str) -> None:
        element, pieces = self._open.pop()
        element.text = "".join(pieces).strip()

    def close(self) -> Element:
        return self._open[0][0].children[0]

    def release(self) -> None:
        """Let go of the elements, which the parser's cycle with this object would keep."""
        self._open, self.expat = [], None


def _local(name: str) -> str:
    return sys.intern(name.rpartition("}")[2].lower())
