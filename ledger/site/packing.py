"""The parts of a long page that its script fetches only when a reader wants them.

A part is HTML, deflated, in a script: a page that is opened from disk can fetch nothing else.
"""

import base64
import zlib


def packed(html: str) -> str:
    """Return a script that hands the HTML to `unpack` in site.js."""
    return f'unpack("{base64.b64encode(zlib.compress(html.encode())).decode()}");\n'
