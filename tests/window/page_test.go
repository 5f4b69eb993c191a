//go:build full && linux

package window

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/require"
)

type point struct{ X, Y int }

const composer = `textarea[aria-label="Message"]`

// js writes its arguments into a script as JavaScript strings.
func js(format string, texts ...string) string {
	quoted := make([]any, len(texts))
	for i, text := range texts {
		quoted[i], _ = json.Marshal(text)
	}
	return fmt.Sprintf(format, quoted...)
}

func (a *app) eval(expression string, result any) {
	a.t.Helper()
	require.NoError(a.t, a.page.evaluate(expression, result))
}

// watchFaults makes the next wait fail once the page has thrown an error.
func (a *app) watchFaults() {
	a.eval(`for (const type of ['error', 'unhandledrejection']) addEventListener(type, (event) => {
		const fault = event.error ?? event.reason;
		if (fault) window.fault ??= fault + '\n' + fault.stack;
	})`, nil)
}

func (a *app) waitUntil(condition string) {
	a.t.Helper()
	eventually(a.t, condition, func() (holds bool) {
		a.eval("if (window.fault) throw window.fault; !!("+condition+")", &holds)
		return holds
	})
}

func (a *app) waitFor(selector string) {
	a.t.Helper()
	a.waitUntil(js("document.querySelector(%s)", selector))
}

func (a *app) waitForNo(selector string) {
	a.t.Helper()
	a.waitUntil(js("!document.querySelector(%s)", selector))
}

// see waits until an element that matches selector shows text.
func (a *app) see(selector, text string) {
	a.t.Helper()
	a.waitUntil(js("[...document.querySelectorAll(%s)].some((e) => (e.value ?? '').includes?.(%[2]s) || e.innerText.includes(%[2]s))", selector, text))
}

// text gives what the elements that match selector show.
func (a *app) text(selector string) (shown string) {
	a.eval(js("[...document.querySelectorAll(%s)].map((e) => e.innerText).join('\\n')", selector), &shown)
	return shown
}

// locate gives the middle of the last of some elements that a click would hit, once it has stopped moving.
func (a *app) locate(elements string) point {
	a.t.Helper()
	var before, now *point
	eventually(a.t, elements, func() bool {
		before, now = now, nil
		a.eval(elements+`.reverse().map((e) => () => {
			e.scrollIntoView({ block: 'nearest' });
			const box = e.getClientRects()[0];
			const at = box && { X: Math.round(box.x + box.width / 2), Y: Math.round(box.y + box.height / 2) };
			return at && !e.disabled && e.contains(document.elementFromPoint(at.X, at.Y)) ? at : null;
		}).reduce((found, look) => found ?? look(), null)`, &now)
		return now != nil && before != nil && *now == *before
	})
	return *now
}

func (a *app) middleOf(selector string) point {
	a.t.Helper()
	return a.locate(js("[...document.querySelectorAll(%s)]", selector))
}

// click presses, with the real pointer, the last control whose accessible name, or first line, is name.
func (a *app) click(name string) {
	a.t.Helper()
	a.clickAt(a.locate(js(`[...document.querySelectorAll('button, a, summary, [role=menuitem], [role=option]')]
		.filter((e) => (e.getAttribute('aria-label') ?? e.innerText).trim().split('\n')[0] === %s)`, name)))
}

func (a *app) clickAt(at point) {
	a.xdotool("mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y))
	// The last control's tooltip is a window of its own, and would take the click.
	eventually(a.t, "the pointer to be over Hearth", func() bool {
		pointer, err := xproto.QueryPointer(a.x, a.root).Reply()
		return err == nil && pointer.Child == a.window
	})
	a.xdotool("click", "1")
}

func (a *app) press(keys ...string) { a.xdotool(append([]string{"key"}, keys...)...) }

func (a *app) write(text string) { a.xdotool("type", "--", text) }

// send types a message into the composer and presses Enter.
func (a *app) send(text string) {
	a.t.Helper()
	a.clickAt(a.middleOf(composer))
	a.write(text)
	a.see(composer, text)
	a.press("Return")
}

// dragTo holds files over an element, as a file manager would.
func (a *app) dragTo(selector string, paths ...string) *drag {
	a.t.Helper()
	return a.startDrag(a.window, a.middleOf(selector), paths)
}

func (a *app) reload() {
	a.eval("window.stale = true; setTimeout(() => location.reload())", nil)
	a.waitUntil("!window.stale && document.querySelector('main')")
	a.watchFaults()
}

// shot saves a picture of the window if HEARTH_TEST_SHOTS names a folder.
func (a *app) shot(name string) {
	if folder := os.Getenv("HEARTH_TEST_SHOTS"); folder != "" && len(a.shown("Hearth")) > 0 {
		// The web view draws some time after the page has changed.
		time.Sleep(400 * time.Millisecond)
		a.photograph(a.window, filepath.Join(folder, name+".png"))
	}
}
