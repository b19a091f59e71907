"""As much of the GPU's path as a CPU can show. Torch's "meta" device stands in for the GPU."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest
import spacy
import torch
from thinc.api import Adam, CupyOps, NumpyOps, get_current_ops, set_current_ops

from spacy_tgif import InputError
from spacy_tgif.corpus import workers
from spacy_tgif.models.int8_shim import Int8Shim
from spacy_tgif.models.placement import named_device
from spacy_tgif.models.shim import ModuleShim, shim_of, shims_of
from spacy_tgif.models.torch import sru
from spacy_tgif.pipeline.devices import use_gpu
from spacy_tgif.training import checkpoints
from spacy_tgif.training.encoders import masked_lm

GPU = torch.device("meta")
without_gpu = pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")


def test_another_thread_keeps_the_device_of_the_load(nlp, monkeypatch):
    shipped = shim_of(nlp.get_pipe("transformer").model)
    with monkeypatch.context() as patch:
        patch.setattr("spacy_tgif.models.shim.current_device", lambda: GPU)
        encoder = Int8Shim(shipped.module_class, **shipped.configured)
        encoder.from_bytes(shipped.to_bytes())
        linear = ModuleShim(torch.nn.Linear, in_features=1, out_features=1)
    monkeypatch.setattr(ModuleShim, "run", lambda *_, **__: "by torch")
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(encoder.run, [["Hi"]], is_train=False).result() == "by torch"
        thread.submit(linear.build).result()
    assert linear.module.weight.device == GPU


def test_every_task_of_a_worker_chooses_the_gpu(monkeypatch):
    chosen, options = [], Mock()
    options.pipeline.gpu_id = 1
    monkeypatch.setattr(workers, "use_gpu", chosen.append)
    monkeypatch.setattr(workers, "_pipelines", Mock())
    for _ in range(2):
        workers._parse(options, None, Mock())
    assert chosen == [1, 1]


def test_arrays_reach_torch_without_cupys_old_capsule():
    class Array(np.ndarray):
        toDlpack = Mock(side_effect=RuntimeError("an invalid capsule"))

    [tensor] = ModuleShim(torch.nn.Identity).tensors([np.ones(2).view(Array)], requires_grad=True)
    assert tensor.tolist() == [1, 1]
    assert tensor.requires_grad


@without_gpu
def test_cupy_beside_a_torch_without_cuda_is_explained(monkeypatch):
    monkeypatch.setattr(spacy, "require_gpu", lambda _: set_current_ops(CupyOps()))
    with pytest.raises(InputError, match=r"cannot use GPU 0 \(.* torch .* cannot\); install"):
        use_gpu(0)
    assert isinstance(get_current_ops(), NumpyOps)
    monkeypatch.setattr("spacy_tgif.models.placement.get_current_ops", CupyOps)
    with pytest.raises(InputError, match="install a CUDA build of torch"):
        spacy.load("spacy_tgif")


@pytest.mark.parametrize(("is_apple", "name"), [(True, "mps:0"), (False, "cuda:0")])
def test_thincs_gpu_is_the_kind_that_the_machine_has(monkeypatch, is_apple, name):
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: is_apple)
    assert named_device("gpu", 0) == torch.device(name)


def test_a_checkpoint_keeps_the_gpus_random_state(tmp_path, monkeypatch):
    nlp = spacy.blank("en")
    for shim in shims_of(nlp.add_pipe("tgif_tokenizer")):
        shim.device = GPU
    backend = Mock(get_rng_state=lambda _: torch.tensor(7))
    monkeypatch.setattr(checkpoints, "get_device_module", lambda _: backend)
    folder = checkpoints.Checkpoints(tmp_path, "run")
    folder.save(nlp, Adam(), checkpoints.Position())
    folder.restore(nlp, Adam())
    backend.set_rng_state.assert_called_once_with(torch.tensor(7), GPU)


def test_the_masked_lm_takes_only_its_own_gpu_and_no_emulated_bfloat16(tmp_path, monkeypatch):
    stock = masked_lm.transformers.TrainingArguments
    monkeypatch.setattr(stock, "device", torch.device("cuda", 0))
    monkeypatch.setattr(stock, "n_gpu", 4)
    monkeypatch.setattr(torch.cuda, "set_device", Mock())
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: False)
    run, gpu = masked_lm.MaskedLMRun("", "", None, None, 1, 0.1, 8, 16), torch.device("cuda", 2)
    with pytest.warns(UserWarning, match="lacks bfloat16"):
        arguments = masked_lm._arguments(run, tmp_path, gpu, half=True)
    assert (arguments.device, arguments.train_batch_size, arguments.bf16) == (gpu, 8, False)
    torch.cuda.set_device.assert_called_with(2)


def test_the_sru_says_what_its_kernel_needs(monkeypatch):
    monkeypatch.setattr(sru, "_package_cell", Mock(side_effect=RuntimeError("no kernel")))
    with pytest.warns(UserWarning, match=r"plain torch.*no kernel.*older torch than 2\.13"):
        assert not sru._has_cuda_kernel.__wrapped__()
