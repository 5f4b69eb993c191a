//go:build full && linux

package window

import (
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"
	"github.com/stretchr/testify/require"
)

// panel stands in for a desktop's tray, on a session bus of its own.
type panel struct {
	t       *testing.T
	address string
	bus     *dbus.Conn
	icon    atomic.Value
}

// newPanel starts a StatusNotifierWatcher. Without a host, nothing would draw the icons that it collects.
func newPanel(t *testing.T, hasHost bool) *panel {
	const name, path = "org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher"
	p := &panel{t: t, address: privateBus(t)}
	var err error
	p.bus, err = dbus.Connect(p.address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = p.bus.Close() })
	require.NoError(t, p.bus.ExportMethodTable(map[string]any{
		"RegisterStatusNotifierItem": func(sender dbus.Sender, _ string) *dbus.Error {
			p.icon.Store(string(sender))
			return nil
		},
	}, path, name))
	_, err = prop.Export(p.bus, path, prop.Map{name: {"IsStatusNotifierHostRegistered": {Value: hasHost}}})
	require.NoError(t, err)
	_, err = p.bus.RequestName(name, dbus.NameFlagDoNotQueue)
	require.NoError(t, err)
	return p
}

// choose clicks an item of the icon's menu.
func (p *panel) choose(label string) {
	p.t.Helper()
	type item struct {
		ID         int32
		Properties map[string]dbus.Variant
		Children   []dbus.Variant
	}
	eventually(p.t, "the tray item "+label, func() bool {
		owner, registered := p.icon.Load().(string)
		if !registered {
			return false
		}
		menu := p.bus.Object(owner, "/StatusNotifierItem/menu")
		var revision uint32
		var root item
		require.NoError(p.t, menu.Call("com.canonical.dbusmenu.GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &root))
		for _, child := range root.Children {
			var entry item
			require.NoError(p.t, dbus.Store([]any{child.Value()}, &entry))
			if entry.Properties["label"].Value() == label {
				// Quit may leave before it has replied.
				menu.Call("com.canonical.dbusmenu.Event", dbus.FlagNoReplyExpected, entry.ID, "clicked", dbus.MakeVariant(""), uint32(0))
				return true
			}
		}
		return false
	})
}
