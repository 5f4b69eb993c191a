"""Rewrites this folder's samples with Hugging Face's tokenizers 0.22. Run it here."""

import json

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers as pre, processors, trainers

TEXTS = [
    "The rent is 12345 euros, and it's due on 1 March 2027. WE'LL see.",
    "camelCase paths/like/this.\n\n  Indented   text,\ttabs!?\n",
    "Grüße, naïve café: 東京 🙂 (x=1000)",
]
END = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|"
SPACE = r"|\s*[\r\n]+|\s+(?!\S)|\s+"
UPPER, LOWER = r"[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"


def split(pattern: str) -> pre.PreTokenizer:
    return pre.Sequence([pre.Split(Regex(pattern + SPACE), "isolated"), pre.ByteLevel(add_prefix_space=False, use_regex=False)])


SPLITTERS = {
    "gpt-2": pre.ByteLevel(add_prefix_space=False),
    "smollm": pre.Sequence([pre.Digits(individual_digits=True), pre.ByteLevel(add_prefix_space=False)]),
    "llama-3": split(END + r"\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"),
    "qwen2": split(END + r"\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*"),
    "tekken": split(UPPER + "*" + LOWER + "+|" + UPPER + "+" + LOWER + r"*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*"),
    "sentencepiece": None,
}

for name, splitter in SPLITTERS.items():
    special = ["<unk>", "<s>", "<|end|>"]
    tokenizer = Tokenizer(models.BPE(byte_fallback=splitter is None, unk_token="<unk>"))
    if splitter is None:
        tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
        bytes_ = [f"<0x{value:02X}>" for value in range(256)]
        trainer = trainers.BpeTrainer(vocab_size=370, special_tokens=special + bytes_, show_progress=False)
        tokenizer.train_from_iterator(TEXTS[0].split(",") + TEXTS[1].split(), trainer)
    else:
        # Trained without splitting, so that merges cross the cuts and a wrong recipe gives other ids.
        tokenizer.pre_tokenizer = pre.ByteLevel(add_prefix_space=False, use_regex=False)
        trainer = trainers.BpeTrainer(vocab_size=400, special_tokens=special, initial_alphabet=pre.ByteLevel.alphabet(), show_progress=False)
        tokenizer.train_from_iterator(TEXTS, trainer)
        tokenizer.pre_tokenizer = splitter
    if name in ("llama-3", "tekken", "sentencepiece"):
        tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    saved = json.loads(tokenizer.to_str())
    saved["added_tokens"] = saved["added_tokens"][:3]
    saved["model"]["ignore_merges"] = name in ("llama-3", "tekken")
    tokenizer = Tokenizer.from_str(json.dumps(saved))
    texts = {text: tokenizer.encode(text).ids for text in [*TEXTS, "due March<|end|>"]}
    with open(f"{name}.json", "w", encoding="utf-8") as out:
        json.dump({"size": tokenizer.get_vocab_size(), "texts": texts, "tokenizer": saved}, out, ensure_ascii=False, separators=(",", ":"))
