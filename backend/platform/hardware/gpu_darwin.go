package hardware

import "runtime"

// gpus knows Apple silicon alone, since llama.cpp's build for Intel Macs uses no GPU.
func gpus() []gpu {
	if runtime.GOARCH != "arm64" {
		return nil
	}
	// macOS lets the GPU use about two thirds of the shared memory.
	return []gpu{{"Apple silicon graphics", Memory() * 2 / 3}}
}
