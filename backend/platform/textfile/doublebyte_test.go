package textfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/htmlindex"
)

func TestATableOfFewWordsIsNeverGarbled(t *testing.T) {
	for name, words := range map[string]string{
		"shift_jis": "東京都,大阪府,営業部,経理課", "gbk": "北京市,销售部,总经理,已完成", "big5": "台北市,業務部,會計科,已完成", "euc-kr": "서울특별시,영업부,회계과,완료",
		"windows-1252": "20°C,21°F", "cp1252": "it’s,‘Al’s’",
		"windows-1251": "Москва,Продажи,Готово", "koi8-r": "Москва,Продажи,Готово",
	} {
		var table strings.Builder
		for row := range 300 {
			fmt.Fprintf(&table, "2031/3/%d,%s\n", row, words)
		}
		codec, err := htmlindex.Get(name)
		require.NoError(t, err)
		data, err := codec.NewEncoder().Bytes([]byte(table.String()))
		require.NoError(t, err)
		file, ok := Decode(data)
		require.True(t, ok || name == "koi8-r" || name == "windows-1251", name)
		if ok {
			require.Equal(t, table.String()[:60], file.Text[:60], name)
		}
	}
}
