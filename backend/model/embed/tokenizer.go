package embed

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxTokens is the model's window, with its start and end marks. Its tokenizer.json says 128, but
// sentence-transformers overrides that with this.
const maxTokens = 256

// tokenizer is BERT's uncased WordPiece.
type tokenizer struct {
	vocabulary          map[string]int64
	continuation        string
	maxWordLength       int
	unknown, start, end int64
	// marks are tokens such as [SEP], which stand for themselves wherever a text has them.
	marks []string
}

func loadTokenizer(path string) (*tokenizer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file struct {
		Added      []struct{ Content string } `json:"added_tokens"`
		Normalizer struct {
			Type      string
			Lowercase bool
		}
		Model struct {
			Type          string
			Vocab         map[string]int64
			Unknown       string `json:"unk_token"`
			Continuation  string `json:"continuing_subword_prefix"`
			MaxWordLength int    `json:"max_input_chars_per_word"`
		}
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	model := file.Model
	if model.Type != "WordPiece" || file.Normalizer.Type != "BertNormalizer" || !file.Normalizer.Lowercase {
		return nil, errors.New("its tokenizer is not uncased WordPiece")
	}
	t := &tokenizer{
		vocabulary: model.Vocab, continuation: model.Continuation, maxWordLength: model.MaxWordLength,
		unknown: model.Vocab[model.Unknown], start: model.Vocab["[CLS]"], end: model.Vocab["[SEP]"],
	}
	for _, added := range file.Added {
		t.marks = append(t.marks, added.Content)
	}
	return t, nil
}

// encode gives the ids of a text between its start and end marks, cut to the window.
func (t *tokenizer) encode(text string) []int64 {
	ids := []int64{t.start}
	for text != "" && len(ids) < maxTokens {
		at, mark := len(text), ""
		for _, candidate := range t.marks {
			if i := strings.Index(text, candidate); i >= 0 && i < at {
				at, mark = i, candidate
			}
		}
		for word := range strings.FieldsSeq(normalize(text[:at])) {
			ids = t.appendWord(ids, word)
		}
		if mark != "" {
			ids = append(ids, t.vocabulary[mark])
		}
		text = text[at+len(mark):]
	}
	return append(ids[:min(len(ids), maxTokens-1)], t.end)
}

// appendWord takes the longest known piece each time. One unknown piece makes the whole word unknown.
func (t *tokenizer) appendWord(ids []int64, word string) []int64 {
	if utf8.RuneCountInString(word) > t.maxWordLength {
		return append(ids, t.unknown)
	}
	before := len(ids)
	for prefix := ""; word != ""; prefix = t.continuation {
		piece := prefix + word
		id, known := t.vocabulary[piece]
		for !known {
			_, size := utf8.DecodeLastRuneInString(piece)
			if piece = piece[:len(piece)-size]; len(piece) == len(prefix) {
				return append(ids[:before], t.unknown)
			}
			id, known = t.vocabulary[piece]
		}
		ids = append(ids, id)
		word = word[len(piece)-len(prefix):]
	}
	return ids
}

// normalize drops controls and accents, lowers the case, and sets punctuation and ideographs apart with spaces.
func normalize(text string) string {
	var out strings.Builder
	for _, r := range norm.NFD.String(text) {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			out.WriteByte(' ')
		case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Mn):
		case isPunctuation(r) || isIdeograph(r):
			out.WriteString(" " + string(r) + " ")
		default:
			out.WriteRune(unicode.ToLower(r))
		}
	}
	return out.String()
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || (r < utf8.RuneSelf && unicode.IsSymbol(r))
}

// isIdeograph has the blocks that the model was trained with, which are fewer than Unicode's today.
func isIdeograph(r rune) bool {
	for _, block := range [...][2]rune{
		{0x3400, 0x4DBF}, {0x4E00, 0x9FFF}, {0xF900, 0xFAFF}, {0x20000, 0x2A6DF}, {0x2A700, 0x2B81F}, {0x2B920, 0x2CEAF}, {0x2F800, 0x2FA1F},
	} {
		if r >= block[0] && r <= block[1] {
			return true
		}
	}
	return false
}
