"""XML, built as nested calls."""

from xml.etree.ElementTree import Element, indent, tostring


def element(tag: str, *content: Element | str, **attributes: str) -> Element:
    """An element with this text, these children and these attributes."""
    node = Element(tag, attributes)
    node.text = "".join(part for part in content if isinstance(part, str))
    node.extend(part for part in content if isinstance(part, Element))
    return node


def xml_file(root: Element) -> bytes:
    """The file whose root element this is."""
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()
