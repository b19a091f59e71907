import gc

import pytest

from spacy_tgif.pipeline.garbage import paused_collection


@pytest.mark.parametrize("is_enabled", [True, False])
def test_the_collector_is_left_as_it_was_even_after_an_error(is_enabled):
    (gc.enable if is_enabled else gc.disable)()
    try:
        with pytest.raises(KeyError, match="False"), paused_collection():
            raise KeyError(gc.isenabled())
        assert gc.isenabled() == is_enabled
    finally:
        gc.enable()
