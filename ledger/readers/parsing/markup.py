"""XML, read safely, as elements that know their line.

Entities are refused and nothing is ever fetched. Tags and attribute names are in lower case and
without their namespace, since programs disagree on both.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ledger.readers.parsing import limits
from ledger.readers.records import Notice, Unreadable
from ledger.readers.source import Source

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
        """The first child with this tag."""
        return next((child for child in self.children if child.tag == tag), None)

    def findall(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def text_of(self, tag: str) -> str:
        """The text of the first child with this tag, or ""."""
        child = self.find(tag)
        return child.text if child else ""

    def iter(self, tag: str) -> Iterator["Element"]:
        """Every element with this tag at any depth below, in the order of the file."""
        for child in self.children:
            if child.tag == tag:
                yield child
            yield from child.iter(tag)


def root_tag(source: Source) -> str:
    """The tag of the outermost element, or "" if this is not XML. For recognisers."""
    at = 0
    while skipped := _BEFORE_ROOT.match(source.head, at):
        at = skipped.end()
    match = _TAG.match(source.head[at:].lstrip())
    return match[2].lower() if match else ""


def parse_xml(source: Source) -> Element:
    """The root element. Raises Unreadable."""
    try:
        return _parse(source.text)
    except Unreadable as fault:
        if "mismatched tag" not in str(fault):
            raise
        root = _parse(_TAG.sub(lambda tag: tag[1] + tag[2].lower(), source.text))
        message = "a tag closes in another case than it opens; it is read as the same tag"
        source.notices.append(Notice(fault.problem.line, message))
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
    except DefusedXmlException:
        message = "XML that declares entities is not read: remove the <!ENTITY> declarations"
        raise Unreadable(message, builder.line()) from None
    except ParseError as error:
        message = f"the XML is broken here ({ErrorString(error.code)}): mend it, or export it again"
        raise Unreadable(message, error.position[0] + builder.lines_before) from None
    return builder.close()


class _Builder:
    """The target of the parser."""

    def __init__(self, lines_before: int) -> None:
        self.lines_before = lines_before
        self.expat: Any = None
        self._open: list[tuple[Element, list[str]]] = [(Element("", 0, {}), [])]
        self._count = 0

    def line(self) -> int:
        return int(self.expat.CurrentLineNumber) + self.lines_before

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if len(self._open) > limits.XML_DEPTH:
            limit = f"{limits.XML_DEPTH} levels"
            raise limits.exceeded("the XML's depth", limit, "export it again", self.line())
        if self._count > limits.XML_ELEMENTS:
            limit = f"{limits.XML_ELEMENTS:,} elements"
            raise limits.exceeded("the XML", limit, "split the file", self.line())
        folded = {_local(name): value.strip() for name, value in attributes.items()}
        element = Element(_local(tag), self.line(), folded)
        self._open[-1][0].children.append(element)
        self._open.append((element, []))

    def data(self, text: str) -> None:
        self._open[-1][1].append(text)

    def end(self, tag: str) -> None:
        element, pieces = self._open.pop()
        element.text = "".join(pieces).strip()

    def close(self) -> Element:
        return self._open[0][0].children[0]


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()
