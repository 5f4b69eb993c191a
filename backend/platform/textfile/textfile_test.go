package textfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func saved(t require.TestingT, codec encoding.Encoding, text string) []byte {
	data, err := codec.NewEncoder().Bytes([]byte(text))
	require.NoError(t, err)
	return data
}

func TestCodePagesAreReadAndKept(t *testing.T) {
	for _, sample := range [][2]string{
		{"windows-1251", "Сурок спит до апреля, а барсук просыпается раньше."}, {"windows-1251", "# Настройки сервера"},
		{"koi8-r", "Сурок спит до апреля, а барсук просыпается раньше."},
		{"shift_jis", "マーモットは四月まで眠ります。穴熊はもっと早く目を覚まします。"}, {"shift_jis", "# サーバーの設定"},
		{"euc-jp", "マーモットは四月まで眠ります。"}, {"gbk", "土拨鼠一直睡到四月。"}, {"gbk", "# 服务器的设置"},
		{"big5", "土撥鼠一直睡到四月，我們在春天的時候可以看到牠。"}, {"euc-kr", "마멋은 사월까지 잠을 잡니다. 오소리는 더 일찍 일어납니다."},
		{"windows-1253", "Η μαρμότα κοιμάται μέχρι τον Απρίλιο και ο ασβός ξυπνά νωρίτερα."},
		{"windows-1255", "המרמיטה ישנה עד אפריל והגירית מתעוררת מוקדם יותר"},
		{"windows-1256", "ينام المرموط حتى شهر أبريل ويستيقظ الغرير في وقت مبكر"}, {"windows-874", "มาร์มอตนอนหลับจนถึงเดือนเมษายน"},
		{"windows-1250", "Świstak śpi do kwietnia, a borsuk budzi się wcześniej, gdyż jest głodny."},
		{"windows-1250", "Svišť spí až do dubna, ale jezevec se probouzí dříve, protože má hlad."},
		{"windows-1254", "Dağ sıçanı nisan ayına kadar uyur, porsuk ise daha erken uyanır."},
		{"windows-1252", "name=café"}, {"windows-1252", "Café „Grüße“ – 5 €"}, {"windows-1252", "El niño está aquí, ¿no? A ação não é fácil"},
		{"windows-1252", "José,São Paulo,Zoë,Århus"}, {"windows-1252", "Blåbærsyltetøy på brød"}, {"windows-1252", "Où est la crème brûlée ? Voilà, ça coûte 5 £."},
	} {
		codec, err := htmlindex.Get(sample[0])
		require.NoError(t, err)
		text := sample[1] + "\r\nport=3000\r\n"
		file, isText := Decode(saved(t, codec, text))
		if assert.True(t, isText, sample) && assert.Equal(t, text, file.Text, sample[0]) {
			changed, err := file.Replace(0, len(PlainLines(text)), sample[1]+"\nport=8080\n"+sample[1])
			require.NoError(t, err)
			assert.Equal(t, saved(t, codec, sample[1]+"\r\nport=8080\r\n"+sample[1]), changed)
		}
	}
}

func TestBytesThatAreNotEditedStay(t *testing.T) {
	for _, c := range []struct{ data, old, with, want string }{
		{"a\r\nb\nc\rd\r\r\ne", "a\nb\nc\nd", "A\nb\nc\nd", "A\r\nb\nc\rd\r\r\ne"},
		{"a\nb\r\nc\n", "b", "b\nB", "a\nb\r\nB\r\nc\n"},
		{"\xef\xbb\xbfa\x1a", "a", "b", "\xef\xbb\xbfb\x1a"},
		{"x\x81 caf\xe9 1", "1", "2€", "x\x81 caf\xe9 2\x80"},
		{"Grüße, caf\xe9 1", "1", "ü", "Grüße, caf\xe9 ü"},
		{"\xff\xfe\x00\xd8a\x00 \x00b\x00", "b", "c", "\xff\xfe\x00\xd8a\x00 \x00c\x00"},
	} {
		file, isText := Decode([]byte(c.data))
		require.True(t, isText, c.data)
		at := strings.Index(PlainLines(file.Text), c.old)
		changed, err := file.Replace(at, at+len(c.old), c.with)
		require.NoError(t, err)
		assert.Equal(t, c.want, string(changed))
	}
}

func TestACharacterThatDoesNotFitIsNamed(t *testing.T) {
	file, _ := Decode([]byte("caf\xe9"))
	_, err := file.Replace(0, 1, "→")
	require.ErrorContains(t, err, "windows-1252, which cannot hold '→' (U+2192)")
}

func TestAnEditIsTheSameInEveryUnicodeEncoding(t *testing.T) {
	codecs := []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM}
	for _, marked := range []bool{true, false} {
		mark16, mark32 := unicode.IgnoreBOM, utf32.IgnoreBOM
		if marked {
			mark16, mark32 = unicode.UseBOM, utf32.UseBOM
		}
		codecs = append(codecs, unicode.UTF16(unicode.LittleEndian, mark16), unicode.UTF16(unicode.BigEndian, mark16),
			utf32.UTF32(utf32.LittleEndian, mark32), utf32.UTF32(utf32.BigEndian, mark32))
	}
	part := rapid.StringOfN(rapid.RuneFrom([]rune("ab \né語😀")), 0, 12, -1)
	rapid.Check(t, func(t *rapid.T) {
		codec, end := rapid.SampledFrom(codecs).Draw(t, "codec"), rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "end")
		head, old, with, tail := "first line\n"+part.Draw(t, "head"), part.Draw(t, "old"), part.Draw(t, "new"), part.Draw(t, "tail")
		file, isText := Decode(saved(t, codec, strings.ReplaceAll(head+old+tail, "\n", end)))
		require.True(t, isText)
		require.Equal(t, head+old+tail, PlainLines(file.Text))
		changed, err := file.Replace(len(head), len(head+old), with)
		require.NoError(t, err)
		require.Equal(t, saved(t, codec, strings.ReplaceAll(head+with+tail, "\n", end)), changed)
	})
}

func TestADiffKeepsItsLineNumbers(t *testing.T) {
	head, tail := strings.Repeat("head\r\n", 100), strings.Repeat("tail\r\n", 100)
	require.Equal(t, "--- a/f\n+++ b/f\n@@ -98,7 +98,8 @@\n head\n head\n head\n-old\n+new\n+more\n tail\n tail\n tail\n",
		Diff("f", head+"old\n"+tail, head+"new\nmore\n"+tail).Text)
	require.Empty(t, Diff("f", head, head).Text)
	require.Contains(t, Diff("f", "", strings.Repeat(head, 200)).Text, "The diff is cut here")
}
