// Package window tests the real window, under an X server of its own. docs/window.md describes the driver.
package window
