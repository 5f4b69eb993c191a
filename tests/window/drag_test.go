//go:build full && linux

package window

import (
	"net/url"
	"strings"

	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/require"
)

// drag is the file manager's side of XDND, the protocol by which X programs hand over dragged files.
type drag struct {
	*screen
	source, target xproto.Window
	list           string
	handedOver     bool
}

// startDrag holds files over a point of the target until the target would take them.
func (s *screen) startDrag(target xproto.Window, at point, paths []string) *drag {
	source, err := xproto.NewWindowId(s.x)
	require.NoError(s.t, err)
	require.NoError(s.t, xproto.CreateWindowChecked(s.x, 0, source, s.root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	require.NoError(s.t, xproto.SetSelectionOwnerChecked(s.x, source, s.atom("XdndSelection"), xproto.TimeCurrentTime).Check())
	var list strings.Builder
	for _, path := range paths {
		list.WriteString((&url.URL{Scheme: "file", Path: path}).String() + "\r\n")
	}
	d := &drag{screen: s, source: source, target: target, list: list.String()}
	const version = 5
	s.tell(target, "XdndEnter", uint32(source), version<<24, uint32(s.atom("text/uri-list")))
	d.moveTo(at)
	return d
}

func (d *drag) moveTo(at point) {
	eventually(d.t, "the window to accept the drag", func() bool {
		d.tell(d.target, "XdndPosition", uint32(d.source), 0, uint32(at.X)<<16|uint32(at.Y), xproto.TimeCurrentTime, uint32(d.atom("XdndActionCopy")))
		status := d.serve("XdndStatus")
		return d.handedOver && status != nil && status[1]&1 == 1
	})
}

func (d *drag) drop() {
	d.tell(d.target, "XdndDrop", uint32(d.source), 0, xproto.TimeCurrentTime)
	eventually(d.t, "the window to take the drop", func() bool { return d.serve("XdndFinished") != nil })
}

// serve answers the target's waiting requests for the list of files, and gives the data of its last such message.
func (d *drag) serve(message string) (data []uint32) {
	for {
		event, _ := d.x.PollForEvent()
		switch event := event.(type) {
		case nil:
			return data
		case xproto.SelectionRequestEvent:
			xproto.ChangeProperty(d.x, xproto.PropModeReplace, event.Requestor, event.Property, event.Target, 8, uint32(len(d.list)), []byte(d.list))
			notice := xproto.SelectionNotifyEvent{Time: event.Time, Requestor: event.Requestor, Selection: event.Selection, Target: event.Target, Property: event.Property}
			xproto.SendEvent(d.x, false, event.Requestor, 0, string(notice.Bytes()))
			d.handedOver = true
		case xproto.ClientMessageEvent:
			if event.Type == d.atom(message) {
				data = event.Data.Data32
			}
		}
	}
}
