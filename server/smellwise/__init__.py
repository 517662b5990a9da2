"""Smellwise: a Java code smell detector that learns each developer's taste."""

import os

__version__ = "0.2.0"

# Every process imports this module before onnxruntime, whose official builds send telemetry by default.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# The matrices are small and the workers already fill the cores, so BLAS threads only cost time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class SmellwiseError(Exception):
    """A problem that the user can mend; its message is one line and names the cause."""
