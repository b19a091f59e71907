"""An encoder's masked-language-model training, by Hugging Face's Trainer (Turku, section 4.3)."""

import random
import shutil
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import torch
import transformers
from spacy.util import minibatch
from torch.utils.data import IterableDataset
from transformers.trainer_utils import get_last_checkpoint

from spacy_tgif.errors import InputError
from spacy_tgif.models.placement import current_device
from spacy_tgif.models.pretrained import load_masked_lm
from spacy_tgif.models.torch.packing import BERT_KINDS, first_position
from spacy_tgif.models.torch.precision import half_type
from spacy_tgif.training.data.plain_text import DEV_RUNS, SHUFFLED_RUNS, is_held_out, read_text
from spacy_tgif.training.fingerprints import FINGERPRINT, fingerprint_of, has_fingerprint

_SAVE_STEPS = 500
_SHORTEST = 16
_ROLES_IN_CONFIG = ("pad_token_id", "bos_token_id", "eos_token_id")
_VOCABULARY_LINES = 2_000_000


@dataclass(frozen=True)
class MaskedLMRun:
    """With `pieces`, `encoder` gives only its architecture and its kind of vocabulary."""

    encoder: str
    text: str
    layers: int | None
    pieces: int | None
    steps: int
    rate: float
    batch: int
    length: int


def train_masked_lm(run: MaskedLMRun, output: Path, *, half: bool) -> None:
    """Goes on from a checkpoint of the same run, and does nothing if `output` has its result."""
    fingerprint = fingerprint_of(str(asdict(run)), [run.encoder, run.text])
    if has_fingerprint(output, fingerprint):
        print(f"{output}: already trained with these settings and files")
        return
    checkpoints = output.with_name(f"{output.name}-checkpoints-{fingerprint[:12]}")
    transformers.set_seed(0)
    model, tokenizer = _starting_point(run, checkpoints / "tokenizer")
    sequences = _Sequences(run, tokenizer)
    held_out = list(islice(sequences.part(held_out=True), DEV_RUNS))
    if not any(sequences.part(held_out=False)):
        raise InputError(f"{run.text}: too little text; give more than {2 * run.length} words")
    collator = transformers.DataCollatorForLanguageModeling(tokenizer)
    trainer = transformers.Trainer(
        model,
        _arguments(run, checkpoints, current_device(), half=half),
        data_collator=collator,
        train_dataset=sequences,
        eval_dataset=held_out,
    )
    before = _held_out_loss(trainer)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(checkpoints))
    after = _held_out_loss(trainer)
    if not all(weight.isfinite().all() for weight in model.parameters()):
        raise InputError(f"{output}: the weights are no longer finite; lower mlm.rate")
    model.save_pretrained(output)
    tokenizer.save_pretrained(output)
    (output / FINGERPRINT).write_text(fingerprint)
    shutil.rmtree(checkpoints)
    print(f"Loss on held-out text: {before:.3f} before, {after:.3f} after")
    print(f"To use the result: --encoder {output}")


def _starting_point(run: MaskedLMRun, kept_tokenizer: Path) -> tuple[Any, Any]:
    overrides = {"num_hidden_layers": run.layers} if run.layers else {}
    model, tokenizer = load_masked_lm(run.encoder, overrides)
    config = model.config
    most = config.max_position_embeddings
    if config.model_type in BERT_KINDS:
        most -= first_position(config.model_type, config.pad_token_id)
    if not _SHORTEST <= run.length <= most:
        raise InputError(f"mlm.length is {run.length}; use {_SHORTEST} to {most}")
    if run.pieces:
        # Kept, as a vocabulary differs from run to run and checkpoints depend on it.
        if not (kept_tokenizer / "tokenizer.json").exists():
            lines = minibatch(islice(read_text(run.text), _VOCABULARY_LINES), 1000)
            new = tokenizer.train_new_from_iterator(lines, run.pieces, show_progress=False)
            new.save_pretrained(kept_tokenizer)
        tokenizer = transformers.AutoTokenizer.from_pretrained(kept_tokenizer)
        ids = {role: getattr(tokenizer, role) for role in _ROLES_IN_CONFIG}
        config.update({"vocab_size": len(tokenizer), **ids})
        model = transformers.AutoModelForMaskedLM.from_config(config)
    if tokenizer.mask_token is None:  # As in a trimmed encoder.
        tokenizer.add_special_tokens({"mask_token": "<mask>"})
    if len(tokenizer) > model.config.vocab_size:
        model.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    return model, tokenizer


@dataclass
class _OneDeviceArguments(transformers.TrainingArguments):
    """The Trainer would take every GPU, and CUDA_VISIBLE_DEVICES is read as spaCy is imported."""

    gpu_id: int = 0

    @property
    def device(self) -> torch.device:
        device = super().device
        if device.type != "cuda":
            return device
        torch.cuda.set_device(self.gpu_id)  # Accelerate follows this.
        return torch.device("cuda", self.gpu_id)

    @property
    def n_gpu(self) -> int:
        return min(super().n_gpu, 1)


def _arguments(run: MaskedLMRun, checkpoints: Path, device: torch.device, *, half: bool) -> Any:
    return _OneDeviceArguments(
        str(checkpoints),
        gpu_id=device.index or 0,
        max_steps=run.steps,
        learning_rate=run.rate,
        warmup_steps=run.steps // 16,
        weight_decay=0.01,
        per_device_train_batch_size=run.batch,
        per_device_eval_batch_size=run.batch,
        prediction_loss_only=True,
        save_steps=_SAVE_STEPS,
        save_total_limit=1,
        use_cpu=device.type == "cpu",
        bf16=half and half_type(device, training=True) is not None,
        dataloader_pin_memory=device.type == "cuda",
        report_to="none",
    )


def _held_out_loss(trainer: Any) -> float:
    transformers.set_seed(0)  # The same masks each time.
    return trainer.evaluate()["eval_loss"]


class _Sequences(IterableDataset[dict[str, list[int]]]):
    """The text's pieces, streamed in shuffled sequences of the run's length."""

    def __init__(self, run: MaskedLMRun, tokenizer: Any) -> None:
        self._run, self._tokenizer = run, tokenizer

    def __iter__(self) -> Iterator[dict[str, list[int]]]:
        shuffler = random.Random(0)
        while True:
            for pool in minibatch(self.part(held_out=False), SHUFFLED_RUNS):
                shuffler.shuffle(pool)
                yield from pool

    def part(self, *, held_out: bool) -> Iterator[dict[str, list[int]]]:
        start, end = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        for number, pieces in enumerate(minibatch(self._pieces(), self._run.length - 2)):
            if is_held_out(number) == held_out:
                yield {"input_ids": [start, *pieces, end]}

    def _pieces(self) -> Iterator[int]:
        for lines in minibatch(read_text(self._run.text), 1000):
            for pieces in self._tokenizer(lines, add_special_tokens=False, verbose=False).input_ids:
                yield from pieces
