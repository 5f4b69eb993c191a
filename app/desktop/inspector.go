//go:build !inspectable

package desktop

import "os"

// closeInspector removes the variables that would let any local program drive the window, and so answer approvals.
func closeInspector() {
	for _, name := range []string{"WEBKIT_INSPECTOR_SERVER", "WEBKIT_INSPECTOR_HTTP_SERVER", "WEBVIEW2_ADDITIONAL_BROWSER_ARGUMENTS"} {
		_ = os.Unsetenv(name)
	}
}
