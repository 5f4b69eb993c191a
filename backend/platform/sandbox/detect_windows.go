package sandbox

// Detect finds no sandbox: Hearth has none for Windows.
func Detect() Sandbox { return Sandbox{} }
