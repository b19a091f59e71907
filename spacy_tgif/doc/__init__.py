"""How words and sentences lie on a Doc."""
