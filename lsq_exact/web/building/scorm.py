"""The manifest that makes a site a SCORM 1.2 package."""

from collections.abc import Iterable

from lsq_exact.render.escaping import html_text
from lsq_exact.web.building.cache import digest

# The most that the standard lets a title have.
_LONGEST_TITLE = 200
_MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="lsq-tutor-{key}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="lesson" identifierref="site" isvisible="true"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="index.html">
{files}
    </resource>
  </resources>
</manifest>
"""


def scorm_manifest(title: str, names: Iterable[str]) -> bytes:
    """imsmanifest.xml for these files. Its ids outlast a rebuild, so an LMS keeps its records."""
    files = "\n".join(f'      <file href="{name}"/>' for name in names)
    written = html_text(title[:_LONGEST_TITLE])
    return _MANIFEST.format(key=digest(title), title=written, files=files).encode()
