//go:build full && linux

package window

import (
	"bufio"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/require"

	"hearth/backend/platform/process"
)

// patience only ends a test that would hang: nothing here is measured.
const patience = 60 * time.Second

// screen is a private X server with no window manager.
type screen struct {
	t       *testing.T
	display string
	x       *xgb.Conn
	root    xproto.Window
}

func newScreen(t *testing.T) *screen {
	number := startAnnouncing(t, exec.Command("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-screen", "0", "1440x900x24"))
	s := &screen{t: t, display: ":" + number}
	var err error
	s.x, err = xgb.NewConnDisplay(s.display)
	require.NoError(t, err)
	t.Cleanup(s.x.Close)
	s.root = xproto.Setup(s.x).DefaultScreen(s.x).Root
	return s
}

// startAnnouncing starts a server for the length of the test, and gives the line that it writes to descriptor 3.
func startAnnouncing(t *testing.T, cmd *exec.Cmd) string {
	read, write, err := os.Pipe()
	require.NoError(t, err)
	defer read.Close()
	cmd.ExtraFiles = []*os.File{write}
	child, err := process.Start(cmd)
	require.NoError(t, err)
	require.NoError(t, write.Close())
	t.Cleanup(func() {
		// Asked politely, it removes its socket.
		_ = cmd.Process.Signal(os.Interrupt)
		<-child.Done()
	})
	line, err := bufio.NewReader(read).ReadString('\n')
	require.NoError(t, err, child.LastWords())
	return strings.TrimSpace(line)
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !happened(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (s *screen) xdotool(args ...string) {
	s.t.Helper()
	cmd := exec.Command("xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.display, "LC_ALL=C.UTF-8")
	output, err := cmd.CombinedOutput()
	require.NoError(s.t, err, string(output))
}

func (s *screen) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(s.x, false, uint16(len(name)), name).Reply()
	require.NoError(s.t, err)
	return reply.Atom
}

// shown lists the visible windows with this title.
func (s *screen) shown(title string) (found []xproto.Window) {
	tree, err := xproto.QueryTree(s.x, s.root).Reply()
	require.NoError(s.t, err)
	for _, window := range tree.Children {
		name, err := xproto.GetProperty(s.x, false, window, xproto.AtomWmName, xproto.AtomAny, 0, 64).Reply()
		if err != nil || string(name.Value) != title {
			continue
		}
		if state, err := xproto.GetWindowAttributes(s.x, window).Reply(); err == nil && state.MapState == xproto.MapStateViewable {
			found = append(found, window)
		}
	}
	return found
}

// focus waits for a window with this title, moves it to the corner, and gives it the keyboard.
func (s *screen) focus(title string) xproto.Window {
	s.t.Helper()
	eventually(s.t, "the window "+title, func() bool { return len(s.shown(title)) > 0 })
	window := s.shown(title)[0]
	id := strconv.Itoa(int(window))
	s.xdotool("windowmove", id, "0", "0", "windowfocus", "--sync", id)
	return window
}

func (s *screen) tell(window xproto.Window, message string, data ...uint32) {
	event := xproto.ClientMessageEvent{
		Format: 32, Window: window, Type: s.atom(message),
		Data: xproto.ClientMessageDataUnionData32New(append(data, make([]uint32, 5-len(data))...)),
	}
	require.NoError(s.t, xproto.SendEventChecked(s.x, false, window, 0, string(event.Bytes())).Check())
}

// photograph saves a window as a PNG.
func (s *screen) photograph(window xproto.Window, path string) {
	size, err := xproto.GetGeometry(s.x, xproto.Drawable(window)).Reply()
	require.NoError(s.t, err)
	shot, err := xproto.GetImage(s.x, xproto.ImageFormatZPixmap, xproto.Drawable(s.root), size.X, size.Y, size.Width, size.Height, ^uint32(0)).Reply()
	require.NoError(s.t, err)
	picture := image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{shot.Data[i+2], shot.Data[i+1], shot.Data[i], 255})
	}
	require.NoError(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	file, err := os.Create(path)
	require.NoError(s.t, err)
	require.NoError(s.t, png.Encode(file, picture))
	require.NoError(s.t, file.Close())
}
