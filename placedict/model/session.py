"""The one way of starting ONNX Runtime, so that it never reports to its maker."""

import os
from pathlib import Path

# ONNX Runtime reads this as it loads. Otherwise it writes a device id to the home folder and sends telemetry.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

# On Windows, and where the host program loaded the library first.
onnxruntime.disable_telemetry_events()


def open_session(path: Path | bytes) -> onnxruntime.InferenceSession:
    """A model file, or its bytes, on the CPU. A batch to each core is faster than all cores on each batch."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
