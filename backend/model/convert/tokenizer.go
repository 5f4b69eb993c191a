package convert

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hearth/backend/core"
	"hearth/backend/model/gguf"
)

// llama.cpp's kinds of token.
const (
	tokenNormal  = 1
	tokenUnknown = 2
	tokenControl = 3
	tokenAdded   = 4
	tokenUnused  = 5
	tokenByte    = 6
)

// tokenizer is what matters of tokenizer.json.
type tokenizer struct {
	Added []struct {
		ID      int    `json:"id"`
		Content string `json:"content"`
		Special bool   `json:"special"`
	} `json:"added_tokens"`
	Normalizer *stage `json:"normalizer"`
	Splitter   *stage `json:"pre_tokenizer"`
	Finisher   *stage `json:"post_processor"`
	Model      struct {
		Type         string          `json:"type"`
		Unknown      string          `json:"unk_token"`
		ByteFallback bool            `json:"byte_fallback"`
		Vocabulary   json.RawMessage `json:"vocab"`
		Merges       []merge         `json:"merges"`
	} `json:"model"`
}

// merge is saved as "a b", or by newer libraries as ["a", "b"].
type merge [2]string

func (m *merge) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[2]string)(m))
	}
	var joined string
	err := json.Unmarshal(text, &joined)
	m[0], m[1], _ = strings.Cut(joined, " ")
	return err
}

func readTokenizer(dir string, c config) (gguf.Metadata, error) {
	var t tokenizer
	found, err := readJSON(dir, "tokenizer.json", &t)
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, core.Fail(core.CodeNotFound, "This model has no tokenizer.json.").
			Try("Save its tokenizer into the same folder (tokenizer.save_pretrained), or copy the base model's tokenizer files there.")
	}
	if t.Model.Type != "BPE" {
		return nil, unsupported("its tokenizer is of the kind %q, and Hearth reads BPE", t.Model.Type)
	}
	tokens, kinds, ids, err := t.vocabulary(c.Vocabulary)
	if err != nil {
		return nil, err
	}
	metadata, err := t.splitting(ids, len(tokens))
	if err != nil {
		return nil, err
	}
	metadata["tokenizer.ggml.tokens"], metadata["tokenizer.ggml.token_type"] = tokens, kinds
	chat, err := readChat(dir, c, t, ids)
	maps.Copy(metadata, chat)
	return metadata, err
}

var byteToken = regexp.MustCompile(`^<0x[0-9A-F]{2}>$`)

// vocabulary has one token for each row of the embedding, which is often padded past the tokenizer's last.
func (t tokenizer) vocabulary(size int) (tokens []string, kinds []int32, ids map[string]int, err error) {
	if json.Unmarshal(t.Model.Vocabulary, &ids) != nil || len(ids) == 0 {
		return nil, nil, nil, damaged("tokenizer.json has no vocabulary")
	}
	for _, added := range t.Added {
		ids[added.Content] = added.ID
	}
	tokens, kinds = make([]string, size), slices.Repeat([]int32{tokenUnused}, size)
	for token, id := range ids {
		if id < 0 || id >= size {
			return nil, nil, nil, core.Fail(core.CodeDamaged, "This model's tokenizer has more tokens than the %d that the model has weights for.", size).
				Try("Call resize_token_embeddings after adding tokens and save the model again, or use the tokenizer that it was trained with.")
		}
		tokens[id], kinds[id] = token, tokenNormal
		if t.Model.ByteFallback && byteToken.MatchString(token) {
			kinds[id] = tokenByte
		}
	}
	for _, added := range t.Added {
		tokens[added.ID], kinds[added.ID] = added.Content, tokenAdded
		if added.Special {
			kinds[added.ID] = tokenControl
		}
	}
	if id, found := ids[t.Model.Unknown]; found && t.Model.ByteFallback {
		kinds[id] = tokenUnknown
	}
	for id, kind := range kinds {
		if kind == tokenUnused {
			tokens[id] = fmt.Sprintf("[PAD%d]", id)
		}
	}
	return tokens, kinds, ids, nil
}
