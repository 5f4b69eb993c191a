package files

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestATreeGoesAsDeepAsFits(t *testing.T) {
	files := map[string]string{".gitignore": "out/\n", "out/x": "", "src/lib/a.go": "", "z": ""}
	require.Equal(t, ".gitignore\nout/ (not opened)\nsrc/\n  lib/\n    a.go\nz", newDesk(t, files).call("list_files", nil).Text)
	for i := range maxListed {
		files[fmt.Sprint("src/lib/", i)] = ""
	}
	require.Contains(t, newDesk(t, files).call("list_files", nil).Text, "src/\n  lib/ …\nz\n")
}

func TestFindingByNameSizeAndDate(t *testing.T) {
	d := newDesk(t, map[string]string{"a/Tax Report.PDF": strings.Repeat("x", 2000), "b.pdf": strings.Repeat("x", 3000), "c.txt": "x", ".git/d.pdf": ""})
	old := time.Date(2020, 5, 6, 7, 8, 0, 0, time.Local)
	require.NoError(t, os.Chtimes(d.path("b.pdf"), old, old))
	for want, arguments := range map[string]args{
		`^b.pdf  3.0 kB  2020-05-06 07:08\na/Tax Report.PDF  2.0 kB .*\n\[2 found`: {"min_size": "1.5 KB"},
		`^a/Tax.*\n\[1 found`: {"name": "*.pdf", "after": "7d"}, `^a/Tax Report.*\n\[1 found`: {"name": "report"},
		`^b.pdf.*\n\[1 found`: {"before": "2021-01-01"}, `^c.txt.*\n\[1 found`: {"max_size": 1},
	} {
		require.Regexp(t, want, d.call("find_files", arguments).Text)
	}
	d.refuses("not a size", "find_files", args{"min_size": "1,5 MB"})
	d.refuses("not a date", "find_files", args{"after": "01/02/2024"})
}

func TestSearchReadsEveryEncoding(t *testing.T) {
	d := newDesk(t, map[string]string{
		"a.py": "x\nimport café\n", "b.py": "\xff\xfei\x00m\x00p\x00o\x00r\x00t\x00 \x00c\x00a\x00f\x00\xe9\x00", "c.py": "\r\nimport caf\xe9\r\n",
		"d.py": "\ufeffIMPORT CAFE\u0301", "e.txt": "import café", "f.py": "\x00\x01\x02\x03\x04\x05\nimport café\n",
	})
	require.Equal(t, "a.py:2: import café\nb.py:1: import café\nc.py:2: import café\nd.py:1: IMPORT CAFÉ",
		d.call("search_files", args{"pattern": "^import café$", "name": "*.py", "ignore_case": true}).Text)
	require.Equal(t, "c.py:2: import café", d.call("search_files", args{"pattern": "é", "path": "c.py"}).Text)
	d.refuses("not a regex", "search_files", args{"pattern": "f("})
	d.put("long", strings.Repeat("hit\n", 2*maxHits))
	require.Contains(t, d.call("search_files", args{"pattern": "hit"}).Text, "long:200: hit\n[The first 200")
}

func TestSearchIgnoresWhatGitDoes(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	files := map[string]string{
		".gitignore":     "*.log\r\n!keep.log\n/top\nbuild/\ndocs/**/*.md\nlogs/**\n!logs/stay\n\\#hash\n{a,b}\ntrail  \n[0-9].tmp\n# note\n",
		"sub/.gitignore": "!again.log\n/own\n",
	}
	for name := range strings.FieldsSeq(`a.log keep.log top sub/top sub/build/x sub/again.log again.log sub/own sub/deep/own own docs/a.md docs/x/y/b.md
		sub/docs/a.md logs/go logs/stay #hash {a,b} a trail 1.tmp x.tmp other/build .hidden sub/deep/z.log`) {
		files[name] = "needle"
	}
	d := newDesk(t, files)
	git := func(arguments ...string) string {
		output, err := exec.Command("git", append([]string{"-C", d.env.Workspace, "-c", "core.excludesFile="}, arguments...)...).Output()
		require.NoError(t, err)
		return string(output)
	}
	git("init", "-q")
	for _, folder := range []string{".", "sub"} {
		found := strings.Fields(strings.ReplaceAll(d.call("search_files", args{"pattern": "needle", "path": folder}).Text, ":1: needle", ""))
		require.ElementsMatch(t, strings.Fields(git("ls-files", "--others", "--exclude-standard", folder, ":!*.gitignore")), found)
	}
}

func TestCluesLoseNoMatch(t *testing.T) {
	piece := rapid.SampledFrom(strings.Fields(`a B k s é ab sk (?i) (?i:aB) (?i:É) (a|bs) (ab|) a? b* (ab)+ a{0,2} k{2} [ab] [^a] [A-C] . ^ $ \b | \n @ \[`))
	rapid.Check(t, func(t *rapid.T) {
		pattern := strings.Join(rapid.SliceOfN(piece, 1, 4).Draw(t, "pattern"), "")
		m, err := newMatcher(pattern, false)
		require.NoError(t, err)
		for _, text := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("aAbBkKsSéÉ\u017f\u212a@[ \n")), 0, 30, -1), 10, 10).Draw(t, "texts") {
			var want, got []int
			number := 0
			for line := range strings.Lines(text) {
				if number++; regexp.MustCompile(pattern).MatchString(strings.TrimSuffix(line, "\n")) {
					want = append(want, number)
				}
			}
			m.lines(t.Context(), []byte(text), new([]byte), func(number int, _ []byte) bool {
				got = append(got, number)
				return true
			})
			require.Equal(t, want, got, text)
		}
	})
}

func TestSymbols(t *testing.T) {
	for name, c := range map[string][2]string{
		"a.go":   {"package a\nconst N = 1\ntype T struct{}\nfunc (t T) F(x int) error {\n}\n", "2: const N\n3: type T\n4: func (t T) F(x int) error"},
		"b.go":   {"package a\nfunc F(", "2: func F(\n[Some may be missing"},
		"a.py":   {"class A:\n  '''\n  def no():\n  '''\n  async def f(x):\n    pass\n# def no\n", "1: class A\n5:   async def f(x)"},
		"a.ts":   {"/*\nfunction no() {}\n*/\nexport class A {\n  go(x: number): void {\n    if (x) {\n}}}\nconst f = async (a) => 1\n", "4: export class A\n5:   go(x: number): void\n8: const f = async (a) => 1"},
		"a.rs":   {"pub struct A;\nimpl A {\n  pub fn f() {}\n}\n", "1: pub struct A;\n2: impl A\n3:   pub fn f() {}"},
		"A.java": {"public class A {\n  static int f(int x) {\n    return g(x,\n 1);\n  }\n}\n", "1: public class A\n2:   static int f(int x)"},
	} {
		text, _, _ := strings.Cut(newDesk(t, map[string]string{name: c[0]}).call("list_symbols", args{"path": name}).Text, ": there is")
		require.Equal(t, c[1], text)
	}
}
