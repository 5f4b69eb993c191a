"""Writes reference.json: what sentence-transformers makes of awkward texts.

Usage: python reference.py [MODEL_FOLDER] > reference.json
"""

import json
import sys

from sentence_transformers import SentenceTransformer

# Each text is repeated that many times.
CASES: list[tuple[str, int]] = [
    ("The marmot sleeps until April.", 1),
    ("", 1),
    ("Crème brûlée, NAÏVE façade; Cre\u0300me, Straße, İstanbul, Åsa, Łódź", 1),
    ("東京タワーは333mです。한국어 㐀𠀀 ＦＵＬＬ ﬁne", 1),
    ("ΟΔΥΣΣΕΥΣ, Привет, ёж! مَرْحَبًا שָׁלוֹם नमस्ते สวัสดี", 1),
    ("I ❤️ cats 🐈‍⬛ and tea☕time 👍🏽", 1),
    ("nul\x00l bell\x07 soft\xadhyphen zero\u200bwidth no\xa0break\ttab\r\nform\x0cfeed nel\x85x \ufffd \ue000 a\u2028b", 1),
    ("don't $5.00+3^2 <b>a_b</b> «quoted» — 1½ €9 ©2020 a@b.example ¿qué?", 1),
    ("the [MASK] sat[SEP]on [cls] [PAD] [UNK", 1),
    ("pneumonoultramicroscopicsilicovolcanoconiosis " + "a" * 100 + " " + "b" * 101, 1),
    ("Unbelievably long texts are truncated. ", 60),
]


def main() -> None:
    model = SentenceTransformer(sys.argv[1] if len(sys.argv) > 1 else "sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    lines: list[str] = []
    for text, times in CASES:
        ids = model.tokenizer(text * times, truncation=True, max_length=model.max_seq_length)["input_ids"]
        vector = model.encode(text * times, normalize_embeddings=True)
        every_eighth = [round(float(number), 5) for number in vector[::8]]
        lines.append(json.dumps({"text": text, "times": times, "ids": ids, "everyEighth": every_eighth}, separators=(",", ":")))
    print("[\n" + ",\n".join(lines) + "\n]")


if __name__ == "__main__":
    main()
