//go:build unix

package onnx

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

const loadRemedy = "Install Hearth again."

func findSymbol(library, name string) (uintptr, error) {
	handle, err := purego.Dlopen(library, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(handle, name)
}

func nativePath(path string) unsafe.Pointer { return cString(path) }
