"""Settings that `spacy debug` wants written in a config, and that `spacy train` fills in."""

from spacy.language import DEFAULT_CONFIG
from thinc.api import Config

_KEYS = {
    "nlp": "disabled tokenizer before_creation after_creation after_pipeline_creation",
    "training": "train_corpus dev_corpus dropout accumulate_gradient logger frozen_components "
    "annotating_components before_to_disk before_update",
    "initialize": "vocab_data lookups vectors init_tok2vec tokenizer components before_init "
    "after_init",
}


def without_spacy_defaults(config: Config) -> Config:
    """Drop those that have spaCy's values, so that writing them out changes no fingerprint."""
    defaults = DEFAULT_CONFIG.interpolate()
    for section, keys in _KEYS.items():
        for key in config.get(section, {}).keys() & keys.split():
            if config[section][key] == defaults[section][key]:
                del config[section][key]
    return config
