//go:build inspectable

package desktop

// closeInspector leaves the inspector to the window's tests, which build with this tag.
func closeInspector() {}
