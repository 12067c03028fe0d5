"""What can be shown of the GPU probe and the doctor's encoder checks on a CPU."""

import shutil

import numpy as np
import onnx
import pytest

from evisift_cli.doctor.encoders import check_encoders
from evisift_embedder import gpu_probe
from evisift_embedder.catalog import BUILTIN
from evisift_embedder.checking import REFERENCE_FILE
from evisift_embedder.exports import Export
from evisift_embedder.manifest import checksum
from evisift_embedder.settings import EmbedderSettings

# ONNX Runtime says this twice before the cause.
PLACE = (
    "/onnxruntime_src/onnxruntime/core/providers/cuda/cuda_call.cc:154 std::conditional_t<THRW, void, "
    "onnxruntime::common::Status> onnxruntime::CudaCall(ERRTYPE, const char*, const char*, SUCCTYPE, const char*, "
    "const char*, int) [with ERRTYPE = cudaError; bool THRW = true; SUCCTYPE = cudaError; "
    "std::conditional_t<THRW, void, common::Status> = void] "
)
OLD_DRIVER = "CUDA failure 35: CUDA driver version is insufficient for CUDA runtime version"
NO_KERNEL = "CUDA error cudaErrorNoKernelImageForDevice:no kernel image is available for execution on the device"


def operators(model):
    return {(node.domain, node.op_type) for node in model.graph.node}


def test_the_probe_runs_every_operator_of_a_real_export_in_both_precisions(model_dir):
    export = Export(model_dir, BUILTIN["minilm"], "fp16")
    export.ensure()
    real, probes = operators(onnx.load(export.folder / "model.onnx")), [*gpu_probe.probe_graphs()]
    assert ("com.microsoft", "Attention") in real
    assert all(real <= operators(probe) for probe in probes)
    kinds = {probe.graph.initializer[0].data_type for probe in probes}
    assert kinds == {onnx.TensorProto.FLOAT, onnx.TensorProto.FLOAT16}
    gpu_probe.run_probe("cpu")


@pytest.mark.parametrize(
    ("error", "cause", "mend"),
    [
        (f"{PLACE * 2}{OLD_DRIVER} ; GPU=-1 ; line=390 ; expr=cudaSetDevice(id); \n", OLD_DRIVER, "driver for CUDA 13"),
        (f"Non-zero status code returned while running Attention node. {NO_KERNEL}", NO_KERNEL, "Use another card"),
    ],
    ids=["driver", "kernel"],
)
def test_cudas_error_keeps_its_cause(monkeypatch, error, cause, mend):
    def fail(*_):
        raise RuntimeError(error)

    monkeypatch.setattr(gpu_probe, "cuda_is_installed", lambda: True)
    monkeypatch.setattr(gpu_probe.ctypes, "CDLL", lambda _: None)
    monkeypatch.setattr(gpu_probe, "open_session", fail)
    problem = gpu_probe.cuda_problem()
    assert problem.startswith(f"no GPU works here: {cause}. ")
    assert mend in problem


def test_the_doctor_runs_the_default_encoder_and_notices_wrong_vectors(model_dir, tmp_path):
    export = Export(model_dir, BUILTIN["minilm"], "int8")
    manifest = export.ensure()
    copy = shutil.copytree(export.folder, tmp_path / export.folder.name)

    def checks():
        return {check.name: check for check in check_encoders(EmbedderSettings(model_dir=tmp_path, device="cpu"))}

    found = checks()
    assert all(check.ok for check in found.values())
    assert "Runs on cpu in int8, with cosine 0.99" in found["encoder minilm"].detail
    assert found["encoder bert"].detail.startswith("Not checked")

    np.save(copy / REFERENCE_FILE, np.load(copy / REFERENCE_FILE)[..., ::-1])
    manifest.checksums[REFERENCE_FILE] = checksum(copy / REFERENCE_FILE)
    manifest.write(copy)
    wrong = checks()["encoder minilm"]
    assert (wrong.ok, "do not match the original model" in wrong.detail) == (False, True)

    # As when a library cannot read what an intact export holds.
    (copy / "tokenizer.json").write_text("{}")
    manifest.checksums["tokenizer.json"] = checksum(copy / "tokenizer.json")
    manifest.write(copy)
    assert "suspect onnxruntime or tokenizers" in checks()["encoder minilm"].detail
