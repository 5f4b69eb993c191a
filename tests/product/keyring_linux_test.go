//go:build full

package product

import (
	"bufio"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/model/llm/llmtest"
	"hearth/backend/platform/process"
	"hearth/tests/kit"
)

const key = "sk-test-otter-4471"

// startKeyring runs a real, unlocked GNOME Keyring on a bus of its own, and gives the variable that leads there.
func startKeyring(t *testing.T) string {
	folder := t.TempDir()
	config := kit.WriteFile(t, folder, "bus.conf", `<busconfig><type>session</type><listen>unix:dir=`+os.TempDir()+`</listen>
		<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`)
	start := func(command *exec.Cmd) {
		child, err := process.Start(command)
		require.NoError(t, err)
		t.Cleanup(child.Kill)
	}
	read, write, err := os.Pipe()
	require.NoError(t, err)
	bus := exec.Command("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	bus.Stdout = write
	start(bus)
	require.NoError(t, write.Close())
	address, err := bufio.NewReader(read).ReadString('\n')
	require.NoError(t, err)
	address = strings.TrimSpace(address)

	daemon := exec.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	daemon.Env = []string{"HOME=" + folder, "XDG_RUNTIME_DIR=" + folder, "DBUS_SESSION_BUS_ADDRESS=" + address}
	daemon.Stdin = strings.NewReader("password")
	start(daemon)
	conn, err := dbus.Connect(address)
	require.NoError(t, err)
	defer conn.Close()
	require.Eventually(t, func() bool {
		login := conn.Object("org.freedesktop.secrets", "/org/freedesktop/secrets/collection/login")
		locked, err := login.GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	}, time.Minute, 20*time.Millisecond)
	return "DBUS_SESSION_BUS_ADDRESS=" + address
}

func requireKeyInNoFile(t *testing.T, folder string) {
	require.NoError(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		require.NotContains(t, string(data), key, path)
		return err
	}))
}

func TestAKeyLivesInTheKeyringAlone(t *testing.T) {
	p, model := kit.NewProduct(t), llmtest.Start(t, llmtest.Say("Hi."))
	p.Env = []string{startKeyring(t)}
	added := p.Run(key+"\n", "provider", "add", "Work", "--url", model.URL, "--key-stdin")
	require.Zero(t, added.Code, added.Stderr)
	require.Equal(t, "Hi.\n", p.OK("ask", "Hello"))
	require.Equal(t, key, model.Requests()[0].Key)
	requireKeyInNoFile(t, p.Home)

	providers := p.OK("config", "get", "providers", "--json")
	other := llmtest.Start(t, llmtest.Say("Hi."))
	p.OK("config", "set", "providers", strings.Replace(providers, model.URL, other.URL, 1))
	done, _ := p.Ask("Hello")
	require.Equal(t, core.CodeWrongKey, done.Problem.Code, "a key does not follow a changed address")
	require.Empty(t, other.Requests())

	p.OK("config", "set", "providers", providers)
	p.OK("provider", "remove", "work")
	p.OK("config", "set", "providers", providers)
	done, _ = p.Ask("--model", "work:scripted", "Hello")
	require.Contains(t, done.Problem.Message, "holds no key", "removing a server removes its key")
}

func TestWithNoKeyringAKeyComesFromTheEnvironment(t *testing.T) {
	p, model := kit.NewProduct(t), llmtest.Start(t, llmtest.Say("Hi."))
	refused := p.Run(key+"\n", "provider", "add", "Work", "--url", model.URL, "--key-stdin")
	require.Equal(t, 1, refused.Code)
	require.Regexp(t, "no keyring.*HEARTH_KEY_WORK", refused.Stderr)

	p.Env = []string{"HEARTH_KEY_WORK=" + key}
	p.OK("provider", "add", "Work", "--url", model.URL, "--key-env")
	p.OK("ask", "Hello")
	require.Equal(t, key, model.Requests()[0].Key)
	requireKeyInNoFile(t, p.Home)
}
