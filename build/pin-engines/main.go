// Command pin-engines downloads every build of a llama.cpp release, and writes the tag and the digests that it
// computed into assets/engines.json. Run it from the repository's root before a release of Hearth.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/model/llamacpp"
	"hearth/backend/platform/atomicfile"
	"hearth/backend/platform/download"
)

func main() {
	release := llamacpp.Builtin()
	flag.StringVar(&release.Tag, "tag", release.Tag, "the release of llama.cpp to pin")
	from := flag.String("from", release.Releases, "where to ask for the release")
	out := flag.String("out", "assets/engines.json", "the file to write")
	flag.Parse()
	if err := pin(context.Background(), release, *from, *out); err != nil {
		fmt.Fprintln(os.Stderr, "pin-engines:", err)
		os.Exit(1)
	}
}

func pin(ctx context.Context, release llamacpp.Release, from, out string) error {
	dir, err := os.MkdirTemp("", "pin-engines-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	client := download.NewClient()
	source := release
	source.Releases = from
	for i, build := range release.Builds {
		build.SHA256 = ""
		file, err := source.Archive(ctx, client, build)
		if err == nil {
			// Fetch hashes what arrives, and fails unless that gives the published digest.
			err = client.Fetch(ctx, file, filepath.Join(dir, release.Name(build)), func(int64) {})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", release.Name(build), err)
		}
		release.Builds[i].SHA256 = strings.TrimPrefix(file.Digest, "sha256:")
		fmt.Println(release.Builds[i].SHA256, release.Name(build))
	}
	text, err := json.MarshalIndent(release, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(out, append(text, '\n'), 0o644)
}
