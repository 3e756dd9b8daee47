"""Tokens, windows and the shipped network. The only user of onnxruntime."""

from gistree.network.threads import set_threads

__all__ = ["set_threads"]
