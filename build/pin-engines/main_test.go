package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/llamacpp"
)

func TestOnlyDigestsThatWereComputedArePinned(t *testing.T) {
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte("good")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if dir, name := filepath.Split(r.URL.Path); dir == "/tags/" {
			fmt.Fprintf(w, `{"assets":[{"name":"llama-%s-bin-x.zip","size":4,"digest":"sha256:%s","browser_download_url":"http://%s/%[1]s"}]}`, name, digest, r.Host)
		} else {
			fmt.Fprint(w, name)
		}
	}))
	defer server.Close()
	out := filepath.Join(t.TempDir(), "engines.json")
	release := llamacpp.Release{Releases: "upstream", Tag: "evil", Builds: []llamacpp.Build{{Suffix: "x.zip", SHA256: "stale"}}}
	require.ErrorContains(t, pin(t.Context(), release, server.URL, out), "checksum")
	require.NoFileExists(t, out)
	release.Tag = "good"
	require.NoError(t, pin(t.Context(), release, server.URL, out))
	text, _ := os.ReadFile(out)
	require.Contains(t, string(text), digest)
	require.Contains(t, string(text), `"upstream"`)
}
