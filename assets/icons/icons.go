// Package icons embeds Hearth's icon. hearth.svg is the source of the other two files.
package icons

import _ "embed" // for go:embed

// PNG is the icon at 256 pixels.
//
//go:embed hearth.png
var PNG []byte

// ICO is the icon in the sizes that Windows asks for.
//
//go:embed hearth.ico
var ICO []byte
