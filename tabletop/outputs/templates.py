"""Fills in the templates of the web pages that Tabletop writes."""

import base64
from collections.abc import Callable, Mapping

import jinja2

from tabletop.common import resources


def filled(name: str, values: Mapping[str, object], **filters: Callable[..., str]) -> bytes:
    """Every value is escaped, so that users' text stays text."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.asset("")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"base64": lambda data: base64.b64encode(data).decode(), **filters}
    return environment.get_template(name).render(values).encode()
