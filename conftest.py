"""Shared by the tests and by nbval: what needs a download is skipped, never fetched."""

from functools import cache

import pytest

from w2vlib import downloads


@cache
def have_downloads():
    return downloads.find(downloads.SST) and downloads.find(downloads.GLOVE, downloads.GLOVE_FROM_STANFORD)


def pytest_collection_modifyitems(items):
    for item in items:
        if (item.get_closest_marker("downloads") or "12_five_classes" in item.nodeid) and not have_downloads():
            item.add_marker(pytest.mark.skip(reason="needs SST and GloVe: run `make data`, or set W2VLIB_DATA"))
