package sandbox

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
)

func TestWritesStayInTheWorkspaceAndItsOwnTemp(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		temp := s.works(box, `mkdir -p a/b; echo x > a/b/c; mv a/b/c d; ln -s d e; chmod +x d; rm -r a; echo > /dev/null; echo x > $TMPDIR/t; echo $TMPDIR > /dev/stdout`)
		require.FileExists(t, s.workspace+"/d")
		require.Contains(t, temp, "hearth-command-")
		require.NoDirExists(t, strings.TrimSpace(temp))

		s.stops(box, `echo x > $OUT/new`, `echo x >> $OUT/notes`, `mkdir $OUT/folder`, `ln -sf $OUT/notes link; echo x >> link`,
			`ln $OUT/notes hard; echo x >> hard`, `truncate -s 0 $OUT/notes`, `mv $OUT/new taken`, `rm $OUT/notes`,
			`rm "$(mktemp -p "$TMPDIR/..")"`)
		if box.Namespaces {
			s.stops(box, `chmod 700 $OUT`, `touch -d 2001-01-01 $OUT`)
		}
	})
}

func TestAReaderChangesNothingAndReadsOnlyWhatItIsGiven(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		s.policy = Policy{Dir: s.workspace, Read: []string{s.put(s.outside + "/named")}}
		require.Equal(t, "kestrel\nkestrel\n", s.works(box, `ls -la > /dev/null; cat notes $OUT/named`))
		s.stops(box, `echo x >> notes`, `touch new`, `rm notes`)
		if box.Landlock > 0 {
			s.stops(box, `cat $OUT/notes`, `ls $OUT`)
		}
	})
}

func TestDeniedPlacesCannotBeRead(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		s.put(s.outside + "/keys/key")
		s.policy.Denied = []string{s.outside + "/keys", s.put(s.outside + "/deep/token"), s.outside + "/missing", s.outside + "/notes/below", "/proc"}
		s.policy.Read = []string{s.outside + "/keys/key", s.outside}
		for _, s.policy.ReadAll = range []bool{false, true} {
			s.works(box, `cat $OUT/notes /proc/self/status`)
			s.stops(box, `cat $OUT/keys/key`, `cat $OUT/deep/token`, `ls $OUT/keys | grep -x key`, `ln -sf $OUT/keys k; cat k/key`,
				`ln -f $OUT/deep/token t; cat t`, `cat /proc/self/root$OUT/deep/token`)
		}
		s.fails(box, `probe unmount $OUT/keys`)
		s.fails(box, `cat /proc/$PPID/root$OUT/deep/token`)
	})
}

func TestADeniedPlaceMadeLaterStaysClosed(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		for box, wanted := range map[Sandbox]bool{box: box.Landlock == 0, {}: true} {
			s := newScene(t)
			s.policy.Denied = []string{s.outside + "/keys"}
			running, err := box.Start(s.policy, script(`until [ -e go ]; do sleep 0.01; done; cat `+s.outside+`/keys/key`))
			require.NoError(t, err)
			s.put(s.outside + "/keys/key")
			s.put(s.workspace + "/go")
			require.Equal(t, wanted, running.Wait() == 0)
		}
	})
}

func TestADeniedPlaceInTheWorkspaceIsMaskedOrRefused(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		s.put(s.workspace + "/a/b/keys/key")
		s.policy.Denied = []string{s.workspace + "/a/b/keys", s.put(s.workspace + "/token")}
		if box.Namespaces {
			s.works(box, `echo x > a/b/new; cat notes`)
			s.stops(box, `cat a/b/keys/key`, `cat token`, `echo x > a/b/keys/new`, `echo x >> token`, `mv a/b a/c; mv a/c a/b`, `mv a z; mv z a`, `rm token`)
			require.NoFileExists(t, s.policy.Denied[1])
		}
		_, err := box.Start(s.policy, script("true"))
		require.True(t, core.HasCode(err, core.CodeDenied), "a place that cannot be masked: %v", err)

		s.policy.Write = nil
		s.works(box, `cat notes`)
		s.stops(box, `cat a/b/keys/key`)
	})
}

func TestAWorkspaceInsideADeniedPlaceOpensOnlyItself(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		s.put(s.outside + "/in/work/mine")
		s.policy = Policy{Dir: s.outside + "/in/work", ReadAll: true, Write: []string{s.outside + "/in/work"}, Denied: []string{s.outside}}
		s.works(box, `cat mine > copy`)
		require.FileExists(t, s.outside+"/in/work/copy")
		s.stops(box, `cat $OUT/notes`, `touch ../new`)
		s.policy.Write = nil
		s.works(box, `cat mine`)
		s.policy.Dir = s.outside
		require.Error(t, box.Admits(s.policy))
	})
}

func TestFrozenFilesStayAsTheyAre(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		if !box.Namespaces {
			require.Contains(t, strings.Join(box.Gaps(), " "), "git's settings and hooks")
			return
		}
		s := newScene(t)
		s.put(s.workspace + "/p/.git/hooks/old")
		s.policy.Frozen = []string{s.put(s.workspace + "/p/.git/config"), s.workspace + "/p/.git/hooks"}
		s.works(box, `cat p/.git/config; echo x > p/.git/index`)
		s.stops(box, `echo x >> p/.git/config`, `echo x > p/.git/hooks/new`, `echo x > n; mv n p/.git/config`, `ln p/.git/config h`,
			`mv p/.git p/g; mv p/g p/.git`, `mv p q; mv q p`, `rm p/.git/config`)
	})
}

func TestRootCanWorkInAnotherUsersFolder(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		if os.Geteuid() == 0 {
			require.NoError(t, os.Chown(s.workspace, nobody, nobody))
		}
		s.works(box, `touch new`)
		require.FileExists(t, s.workspace+"/new")
	})
}

func TestAFailureToStartNamesItsCause(t *testing.T) {
	eachSandbox(t, func(t *testing.T, box Sandbox) {
		s := newScene(t)
		s.policy.Dir += "/gone"
		_, err := box.Start(s.policy, script("true"))
		require.ErrorContains(t, err, s.policy.Dir)
	})
}
