package agent

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hearth/backend/core"
)

var (
	citation   = regexp.MustCompile(`\[(\d+(?:\s*[,;]\s*\d+)*)\]`)
	codeInText = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
)

const (
	// An uncited answer rests on the passages that together hold this share of what it adds to the question.
	supportShare = 0.6
	// Each of those passages must bring this share by itself.
	passageShare = 0.2
	shortestWord = 4
)

// sourceNumbers gives each passage of a conversation one number, from 1.
type sourceNumbers map[core.Source]int

func numberSources(history []core.Entry) sourceNumbers {
	numbers := sourceNumbers{}
	for _, source := range core.SourcesOf(history) {
		number := source.Number
		source.Number = 0
		numbers[source] = number
	}
	return numbers
}

func (n sourceNumbers) number(source core.Source) int {
	if _, known := n[source]; !known {
		n[source] = len(n) + 1
	}
	return n[source]
}

// cited gives the sources that an answer rests on: those that it cites, if they were retrieved. Small models often
// cite nothing; then it is those passages whose words the answer took, from the latest turn that had any.
func (n sourceNumbers) cited(answer core.Message, history []core.Entry) []int {
	if len(n) == 0 {
		return nil
	}
	var numbers []int
	for _, match := range citation.FindAllStringSubmatch(codeInText.ReplaceAllString(answer.Text, ""), -1) {
		for written := range strings.SplitSeq(strings.ReplaceAll(match[1], ";", ","), ",") {
			number, _ := strconv.Atoi(strings.TrimSpace(written))
			if number >= 1 && number <= len(n) && !slices.Contains(numbers, number) {
				numbers = append(numbers, number)
			}
		}
	}
	if len(numbers) > 0 || len(answer.Calls) > 0 {
		return numbers
	}
	question, end := "", len(history)
	for i, entry := range slices.Backward(history) {
		if entry.Message.Role != core.RoleUser {
			continue
		}
		question = cmp.Or(question, entry.Message.Text)
		if sources := core.SourcesOf(history[i:end]); len(sources) > 0 {
			return supporting(answer.Text, question, sources)
		}
		end = i
	}
	return nil
}

func supporting(answer, question string, sources []core.Source) []int {
	unexplained := words(answer)
	for word := range words(question) {
		delete(unexplained, word)
	}
	total := float64(len(unexplained))
	var numbers []int
	for {
		var best []string
		bestNumber := 0
		for _, source := range sources {
			var shared []string
			for word := range words(source.Text) {
				if unexplained[word] {
					shared = append(shared, word)
				}
			}
			if len(shared) > len(best) {
				best, bestNumber = shared, source.Number
			}
		}
		if len(best) == 0 || float64(len(best)) < passageShare*total {
			break
		}
		numbers = append(numbers, bestNumber)
		for _, word := range best {
			delete(unexplained, word)
		}
	}
	if float64(len(unexplained)) > (1-supportShare)*total {
		return nil
	}
	return numbers
}

// words gives a text's numbers and longer words, and pairs of characters for scripts without spaces.
func words(text string) map[string]bool {
	found := map[string]bool{}
	isGap := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	isUnspaced := func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), isGap) {
		letters := []rune(word)
		switch {
		case slices.ContainsFunc(letters, isUnspaced):
			for i := 1; i < len(letters); i++ {
				found[string(letters[i-1:i+1])] = true
			}
		case len(letters) >= shortestWord, slices.ContainsFunc(letters, unicode.IsDigit):
			found[word] = true
		}
	}
	return found
}
