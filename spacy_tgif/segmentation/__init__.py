"""From text to paragraphs, tokens, words and sentences, beside the networks that decide."""
