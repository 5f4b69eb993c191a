// Package frontend embeds the built window. `make build` fills dist.
package frontend

import "embed"

// Dist holds the folder dist.
//
//go:embed all:dist
var Dist embed.FS
