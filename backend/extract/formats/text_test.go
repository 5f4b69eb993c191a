package formats

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func requireSound(t *testing.T, content Content, err error) {
	if err == nil {
		require.NotEmpty(t, content.Sections)
		text := strings.Join(content.Sections, "")
		require.True(t, utf8.ValidString(text))
		require.NotContains(t, text, "\x00")
	}
}

func requireTexts(t *testing.T, read func([]byte) (Content, error), cases map[string]string) {
	for source, want := range cases {
		content, err := read([]byte(source))
		require.NoError(t, err, source)
		require.Equal(t, []string{want}, content.Sections, source)
	}
}

func fuzz(f *testing.F, read func([]byte) (Content, error), seeds map[string]string) {
	for seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		content, err := read(data)
		requireSound(t, content, err)
	})
}

var pages = map[string]string{
	`<title>Fares</title><nav>Home</nav><script>x()</script><h2>By <i>train</i></h2><p>One
		way,<br> or <b>ret</b>urn.<span hidden>no</span><ul><li><p>Cheap</ul>`: "# Fares\n\n## By train\n\nOne way,\nor return.\n\n- Cheap",
	`<table><tr><th>To<th>Price<tr><td>Bath<td>9&nbsp;£</table><pre>a
  b</pre>`: "To | Price\nBath | 9 £\n\na\n  b",
	`<table><tr><td>Menu<td><table><tr><td>a<td>b</table></table>`: "Menu\n\na | b",
	"<meta charset=\"koi8-r\"><p>\xf0\xd2\xc9\xd7\xc5\xd4":         "Привет",
	"<meta charset=\"iso-8859-1\"><p>Converted: é":                 "Converted: é",
	"<p>Sch\xf6n, 15 \x80":                                         "Schön, 15 €",
}

func TestWebPages(t *testing.T) { requireTexts(t, ReadHTML, pages) }

func FuzzHTML(f *testing.F) { fuzz(f, ReadHTML, pages) }

var richTexts = map[string]string{
	`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset238 Arial CE;}{\f2\fcharset128 Gothic;}}\'e8 {\f1\'e8} {\f2\'93\'fa}\par\{x\}}`: "è č 日\n\n{x}",
	`{\rtf1\uc1\u8364?5 {\uc2\u26085\'93\'fa}!\u-10179?\u-8704?}`:                                                                             "€5 日!😀",
	`{\rtf1\outlinelevel0 Title\par\pard Kept{\deleted  gone}{\*\unknown no}{\pict\bin3 }}}}{\footnote Aside}.}`:                              "# Title\n\nKept.\n\n# Notes\n\nAside",
	`{\rtf1\intbl a\cell b\par c\cell\row\pard{\field{\*\fldinst LINK}{\fldrslt Shown}}}`:                                                     "a | b c\n\nShown",
}

func TestRichText(t *testing.T) { requireTexts(t, ReadRTF, richTexts) }

func FuzzRTF(f *testing.F) { fuzz(f, ReadRTF, richTexts) }

func multipart(kind string, parts ...string) string {
	return "Content-Type: multipart/" + kind + "; boundary=" + kind + "\n\n--" + kind + "\n" + strings.Join(parts, "\n--"+kind+"\n") + "\n--" + kind + "--\n"
}

var mails = map[string]string{
	"Subject: Old\rTo: me\r\rOne\rTwo": "# Old\n\nTo: me\n\nOne\nTwo",
	"From a@example.org Mon\r\nSubject: =?utf-8?Q?Gr=C3=BC=C3=9Fe?=\r\nFrom: A <a@example.org>\r\nContent-Type: text/plain; charset=koi8-r\r\n" +
		"Content-Transfer-Encoding: base64\r\n\r\n8NLJ18XU": "# Grüße\n\nFrom: A <a@example.org>\n\nПривет",
	multipart("alternative", "\nThe plain one.", "Content-Type: text/html\n\n<p>The rich one."):                                                                       "The plain one.",
	multipart("alternative", "\nSee HTML", "Content-Type: text/html\n\n<p>All that there is to say on it."):                                                           "All that there is to say on it.",
	multipart("mixed", "\nBody", "Content-Type: image/png; name=a.png\n\nxx", "Content-Type: message/rfc822\n\nFrom a@example.org Tue 11:28\nSubject: Old\n\nQuoted"): "Body\n\nAttachment: a.png\n\n## Old\n\nQuoted",
	"Content-Type: multipart/mixed; boundary=b\n\n--b\n\nCut off here":                                                                                                "Cut off here",
	"Subject: Caf\xe9\nContent-Type: text/plain; charset=nonsense\n\nTh\xe9":                                                                                          "# Café\n\nThé",
}

func TestMail(t *testing.T) {
	requireTexts(t, ReadMail, mails)
	_, err := ReadMail([]byte(strings.Repeat("Content-Type: message/rfc822\n\n", 50)))
	require.ErrorIs(t, err, ErrTooDeep)
}

func FuzzMail(f *testing.F) { fuzz(f, ReadMail, mails) }

func TestOutlookProperties(t *testing.T) {
	short := make([]byte, 32)
	for _, property := range [][2]uint64{{0x3FFD0003, 1251}, {0x00390040, 135758592000000000}} {
		short = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(short, property[0]), property[1])
	}
	subject, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes([]byte("日本\x00"))
	message := outlookMessage{streams: map[string][]byte{
		shortProperties: short, longProperty + "0037001F": subject, longProperty + "0C1A001E": []byte("\xc0\xed\xff"), longProperty + "10090102": {1},
	}}
	_, err := message.content()
	require.ErrorIs(t, err, ErrRichMail)

	message.streams[longProperty+"10130102"] = []byte("<p>Hello</p>")
	content, err := message.content()
	require.NoError(t, err)
	require.Equal(t, []string{"# 日本\n\nFrom: Аня\nDate: Sun, 16 Mar 2031 00:00:00 UTC\n\nHello"}, content.Sections)
}
