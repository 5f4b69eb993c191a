package onnx

import (
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	libraryName = "onnxruntime.dll"
	loadRemedy  = "Install the Microsoft Visual C++ Redistributable, which it needs. If you have that, install Hearth again."
)

func findSymbol(library, name string) (uintptr, error) {
	handle, err := windows.LoadLibraryEx(library, 0, windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR|windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if err != nil {
		return 0, err
	}
	return windows.GetProcAddress(handle, name)
}

// nativePath is in UTF-16, as the API takes paths on Windows.
func nativePath(path string) unsafe.Pointer {
	return unsafe.Pointer(&append(utf16.Encode([]rune(path)), 0)[0])
}
