// Command onnxruntime puts the ONNX Runtime library for one system, and its licence, into a folder.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const (
	// Later packages have no library for Intel Macs.
	version  = "1.23.2"
	checksum = "OBTsG0W8ddBVOeVVVychpVBS87A9YV5sa2hJ6lc025T97Le+J4v++PwSC4XFs1C62SWyNdof0Mh4KvnZgtt4aw=="

	noticeName = "onnxruntime-LICENSE.txt"
)

// The package declares this licence but does not hold its text.
//
//go:embed LICENSE.txt
var licence string

func main() {
	out := flag.String("out", "", "the folder to put the library in")
	system := flag.String("os", runtime.GOOS, "the system, as GOOS names it")
	processor := flag.String("arch", runtime.GOARCH, "the processor, as GOARCH names it")
	flag.Parse()
	if *out == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := install(*out, *system, *processor); err != nil {
		fmt.Fprintln(os.Stderr, "onnxruntime:", err)
		os.Exit(1)
	}
}

func install(out, system, processor string) error {
	member, name := library(system, processor)
	if member == "" {
		fmt.Fprintf(os.Stderr, "ONNX Runtime has no library for %s/%s, so Hearth will search by keyword only.\n", system, processor)
		return nil
	}
	// The notice is written last, and so also records what the folder holds.
	notice := fmt.Sprintf("ONNX Runtime %s for %s/%s\n\n%s", version, system, processor, licence)
	if present, _ := os.ReadFile(filepath.Join(out, noticeName)); string(present) == notice {
		if _, err := os.Stat(filepath.Join(out, name)); err == nil {
			return nil
		}
	}
	archive, err := fetch()
	if err != nil {
		return err
	}
	if err := unpack(archive, member, filepath.Join(out, name)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, noticeName), []byte(notice), 0o644)
}

// library gives the library's place in the package, and the name that Hearth looks for.
func library(system, processor string) (member, name string) {
	folder, known := map[string]string{"amd64": "x64", "arm64": "arm64"}[processor]
	const root = "package/bin/napi-v6/"
	switch {
	case known && system == "linux":
		return root + "linux/" + folder + "/libonnxruntime.so.1", "libonnxruntime.so"
	case known && system == "darwin":
		return root + "darwin/" + folder + "/libonnxruntime." + version + ".dylib", "libonnxruntime.dylib"
	case known && system == "windows":
		return root + "win32/" + folder + "/onnxruntime.dll", "onnxruntime.dll"
	}
	return "", ""
}
