package extract

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// passageTokens leaves room, in a window of 256, for a heading and for the error of the estimate.
const passageTokens = 200

// The places where a text may be cut, worst first.
const (
	inWord = iota
	atSpace
	atLine
	atSentence
	atSentenceAndLine
	atParagraph
)

// gap is a place where a text may be cut.
type gap struct {
	at, quality int
	// tokens estimates how many come before it.
	tokens int
}

// cut divides a text into pieces of about equal size, each at the best gap near that size.
func cut(text string) []string {
	gaps := findGaps(text)
	end := gaps[len(gaps)-1]
	var pieces []string
	for from, next := (gap{}), 0; from.at < end.at; next++ {
		left := float64(end.tokens - from.tokens)
		if left <= passageTokens {
			next = len(gaps) - 1
		} else {
			ideal := left / math.Ceil(left/(passageTokens*0.9))
			next += bestGap(gaps[next:], from.tokens, ideal)
		}
		if piece := strings.TrimSpace(text[from.at:gaps[next].at]); piece != "" {
			pieces = append(pieces, piece)
		}
		from = gaps[next]
	}
	return pieces
}

func bestGap(gaps []gap, start int, ideal float64) int {
	best, bestScore := 0, math.Inf(-1)
	for i, candidate := range gaps {
		size := float64(candidate.tokens - start)
		if size > min(passageTokens, ideal*1.5) {
			break
		}
		if score := float64(candidate.quality) - math.Abs(size-ideal)/ideal; size >= ideal/2 && score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// findGaps lists the gaps, and last of all the end. It estimates tokens without the model, which may not be installed:
// one for every five Latin letters or three digits of a word, and one for each other character.
func findGaps(text string) []gap {
	var gaps []gap
	var tokens, room, spaces, newlines int
	// stop is the mark that has just ended a sentence, or 0. No space follows a full-width one.
	var stop rune
	for at, r := range text {
		if unicode.IsSpace(r) {
			if r == '\n' {
				newlines++
			}
			// Long runs of spaces cost no tokens, but a passage must stay short in bytes too.
			if spaces++; spaces%16 == 0 {
				gaps = append(gaps, gap{at, atSpace, tokens})
				tokens++
			}
			room = 0
			continue
		}
		cost := tokenShare(r)
		if cost > room {
			if at > 0 {
				stopped := stop != 0 && !unicode.IsLower(r) && (spaces > 0 || (stop >= '。' && !isCloser(r)))
				gaps = append(gaps, gap{at, gapQuality(spaces, newlines, stopped), tokens})
			}
			tokens++
			room = wholeToken
		}
		room -= cost
		if strings.ContainsRune(".!?…。！？؟।", r) {
			stop = r
		} else if !isCloser(r) {
			stop = 0
		}
		spaces, newlines = 0, 0
	}
	return append(gaps, gap{len(text), atParagraph, tokens})
}

const wholeToken = 15

func tokenShare(r rune) int {
	switch {
	case r < 0x250 && unicode.IsLetter(r):
		return wholeToken / 5
	case r < utf8.RuneSelf && unicode.IsDigit(r):
		return wholeToken / 3
	}
	return wholeToken
}

func isCloser(r rune) bool { return strings.ContainsRune(`"')]”’»」』）`, r) }

func gapQuality(spaces, newlines int, sentenceEnded bool) int {
	switch {
	case newlines > 1:
		return atParagraph
	case sentenceEnded && newlines == 1:
		return atSentenceAndLine
	case sentenceEnded:
		return atSentence
	case newlines == 1:
		return atLine
	case spaces > 0:
		return atSpace
	}
	return inWord
}
