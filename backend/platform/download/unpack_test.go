//go:build unix

package download

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// archive packs entries written as "name" or "name->target".
func archive(t *testing.T, kind string, entries ...string) string {
	var packed bytes.Buffer
	zipped, squeezed := zip.NewWriter(&packed), gzip.NewWriter(&packed)
	tarred := tar.NewWriter(squeezed)
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, "->")
		header, mode, content := &tar.Header{Name: name, Mode: 0o755, Size: 2}, fs.FileMode(0o755), "hi"
		if isLink {
			header, mode, content = &tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target}, fs.ModeSymlink, target
		}
		if kind == ".zip" {
			described := &zip.FileHeader{Name: name}
			described.SetMode(mode)
			w, _ := zipped.CreateHeader(described)
			_, _ = io.WriteString(w, content)
		} else {
			require.NoError(t, tarred.WriteHeader(header))
			_, _ = io.WriteString(tarred, content[:header.Size])
		}
	}
	if kind == ".zip" {
		require.NoError(t, zipped.Close())
	} else {
		require.NoError(t, tarred.Close())
		require.NoError(t, squeezed.Close())
	}
	path := filepath.Join(t.TempDir(), "build"+kind)
	require.NoError(t, os.WriteFile(path, packed.Bytes(), 0o600))
	return path
}

func TestUnpackKeepsLinksAndProgramsAndStaysInItsFolder(t *testing.T) {
	for _, kind := range []string{".zip", ".tar.gz"} {
		dir := t.TempDir()
		require.NoError(t, Unpack(archive(t, kind, "./b/lib.so->lib.so.1", "./b/lib.so.1"), dir))
		info, err := os.Stat(filepath.Join(dir, "b", "lib.so"))
		require.NoError(t, err)
		require.Equal(t, fs.FileMode(0o700), info.Mode())

		outside := t.TempDir()
		for _, entries := range [][]string{{"../escaped"}, {outside + "/escaped"}, {"a->..", "a/escaped"}, {"a->" + outside, "a/escaped"}, {"a->.", "b->a/.."}} {
			require.ErrorContains(t, Unpack(archive(t, kind, entries...), filepath.Join(outside, "in")), "could not unpack", entries)
			require.NoFileExists(t, filepath.Join(outside, "escaped"))
			require.NoError(t, os.RemoveAll(filepath.Join(outside, "in")))
		}
	}
}
