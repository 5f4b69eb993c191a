// Package layout holds the rules of docs/architecture.md as tests.
package layout
