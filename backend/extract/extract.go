// Package extract turns a file into pages of plain text, and pages into passages.
package extract
