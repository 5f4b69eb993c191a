// Package assets holds the data that is built into Hearth: the catalogues of models and engines.
package assets

import "embed"

// Models is the catalogue of models, with chat models from the most capable down.
//
//go:embed models.json
var Models []byte

// Engines names the llama.cpp release that Hearth fetches, and its builds. `go run ./build/pin-engines` rewrites it.
//
//go:embed engines.json
var Engines []byte

// Templates holds, under templates/, chat templates that replace a model's own.
//
//go:embed templates
var Templates embed.FS
