//go:build unix

package sandbox

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// readProfile gives the profile, and the same with its parameters filled in.
func readProfile(t *testing.T, policy Policy) (profile, filled string) {
	args := seatbeltCommand(policy, "/private/tmp/own")
	require.Equal(t, []string{"/usr/bin/sandbox-exec", "-p", "--"}, []string{args[0], args[len(args)-3], args[len(args)-1]})
	profile = args[len(args)-2]
	filled = profile
	for _, parameter := range args[1 : len(args)-3] {
		name, value, _ := strings.Cut(strings.TrimPrefix(parameter, "-D"), "=")
		filled = strings.Replace(filled, `(param "`+name+`")`, value, 1)
	}
	require.NotContains(t, filled, "(param")
	require.Equal(t, strings.Count(profile, "("), strings.Count(profile, ")"))
	return profile, filled
}

func TestSeatbeltTakesPathsOnlyAsParameters(t *testing.T) {
	const hostile = `/Users/a/x")) (allow default) (("`
	profile, filled := readProfile(t, Policy{Dir: hostile, Read: []string{hostile}, Write: []string{hostile}, Frozen: []string{hostile + "/f"}, Denied: []string{hostile + "/d"}})
	require.NotContains(t, profile, "allow default")
	require.Contains(t, filled, hostile)
}

func TestSeatbeltRulesComeInTheOrderThatMakesThemHold(t *testing.T) {
	_, rest := readProfile(t, Policy{
		Dir: "/h/work", ReadAll: true, Write: []string{"/h/work"}, Frozen: []string{"/h/work/.git/config"}, Denied: []string{"/h/work/keys", "/h"},
	})
	for _, rule := range []string{
		"(deny default)", "(allow file-read*)", "(deny file-read* file-write* (subpath /h))", "(allow file-read* file-write* (subpath /h/work))",
		"(allow file-read* file-write* (subpath /private/tmp/own))", "(deny file-write* (subpath /h/work/.git/config))",
		"(deny file-read* file-write* (subpath /h/work/keys))", "(deny file-write-unlink file-write-create (literal /h/work/.git))",
	} {
		var found bool
		_, rest, found = strings.Cut(rest, rule)
		require.True(t, found, rule)
	}
}

func TestSeatbeltOpensOnlyWhatIsGranted(t *testing.T) {
	_, reader := readProfile(t, Policy{Dir: "/work"})
	require.NotContains(t, reader, "network")
	require.NotContains(t, reader, "(allow file-read*)")
	require.NotContains(t, reader, "file-write* (subpath /work)")
	_, online := readProfile(t, Policy{Dir: "/work", Network: true})
	require.Contains(t, online, `(allow network-outbound (remote ip "*:*")`)
	require.NotContains(t, online, "unix-socket")
}
