package textfile

// doubleBytes lists where each East Asian encoding keeps its punctuation and its everyday characters.
var doubleBytes = []struct {
	name     string
	isCommon func(lead, trail byte) bool
}{
	{"shift_jis", func(lead, trail byte) bool { return lead >= 0x81 && lead <= 0x98 && trail >= 0x40 && trail <= 0xFC }},
	{"euc-jp", func(lead, trail byte) bool {
		return (lead >= 0xA1 && lead <= 0xA5 || lead >= 0xB0 && lead <= 0xCF) && trail >= 0xA1
	}},
	{"gb18030", func(lead, trail byte) bool {
		return (lead >= 0xA1 && lead <= 0xA3 || lead >= 0xB0 && lead <= 0xD7) && trail >= 0xA1
	}},
	{"euc-kr", func(lead, trail byte) bool {
		return (lead >= 0xA1 && lead <= 0xA3 || lead >= 0xB0 && lead <= 0xC8) && trail >= 0xA1
	}},
	{"big5", func(lead, trail byte) bool {
		return lead >= 0xA1 && lead <= 0xC6 && trail >= 0x40 && (trail < 0x7F || trail >= 0xA1)
	}},
}

// onlyDoubleByte names the one East Asian encoding in which nearly all of a sample is everyday characters, or gives "".
// The detectors go by the statistics of prose, which a table of names and numbers does not follow.
func onlyDoubleByte(sample []byte) (name string) {
	const leastCharacters = 20
	for _, candidate := range doubleBytes {
		common, all, adjacent, end := 0, 0, 0, -1
		for i := 0; i+1 < len(sample); i++ {
			if sample[i] < 0x80 {
				continue
			}
			if all++; candidate.isCommon(sample[i], sample[i+1]) {
				common++
			}
			if i == end && sample[i+1] >= 0x80 {
				adjacent++
			}
			i++
			end = i + 1
		}
		// In Western text, "°C" and "’s" look like such characters, but they stand alone.
		if all < leastCharacters || common*100 < all*95 || adjacent*5 < all {
			continue
		}
		if name != "" {
			return ""
		}
		name = candidate.name
	}
	return name
}
