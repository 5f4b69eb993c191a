//go:build unix

package llamacpp

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/core"
	"hearth/backend/platform/download"
)

const (
	seesGPU = "echo 'Available devices:'; echo '  Vulkan0: Radeon (RADV) (8176 MiB, 8000 MiB free)'"
	seesCPU = "echo 'Available devices:'; echo '  BLAS: MKL (0 MiB, 0 MiB free)'"
	cannot  = "echo 'libvulkan.so.1: cannot open shared object file' >&2; exit 127"
)

// installer has a release whose builds' llama-server are these scripts. With none, the release refuses.
func installer(t *testing.T, scripts map[string]string) Installer {
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	var assets []map[string]any
	for kind, script := range scripts {
		var packed bytes.Buffer
		squeezed := gzip.NewWriter(&packed)
		tarred := tar.NewWriter(squeezed)
		script = "#!/bin/sh\n" + script
		require.NoError(t, tarred.WriteHeader(&tar.Header{Name: "llama-b1/llama-server", Mode: 0o755, Size: int64(len(script))}))
		_, _ = tarred.Write([]byte(script))
		require.NoError(t, tarred.Close())
		require.NoError(t, squeezed.Close())
		mux.HandleFunc("/"+kind, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(packed.Bytes()) })
		assets = append(assets, map[string]any{
			"name": "llama-b1-bin-" + kind + ".tar.gz", "size": packed.Len(), "browser_download_url": server.URL + "/" + kind,
			"digest": fmt.Sprintf("sha256:%x", sha256.Sum256(packed.Bytes())),
		})
	}
	if assets != nil {
		mux.HandleFunc("/tags/b1", func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(map[string]any{"assets": assets})
		})
	}
	builds := []Build{{"plan9", "386", false, "other.zip", ""}, {runtime.GOOS, runtime.GOARCH, true, "vulkan.tar.gz", ""}, {runtime.GOOS, runtime.GOARCH, false, "cpu.tar.gz", ""}}
	return Installer{
		Places: Places{Cache: t.TempDir(), Folders: []string{t.TempDir()}}, Release: Release{server.URL, "b1", builds},
		Client: download.NewClient(), Report: func(core.Progress) {},
	}
}

func put(t *testing.T, dir, name, script string) string {
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700))
	return filepath.Join(dir, name)
}

func TestTheBuildFollowsTheGPUAndAFallbackIsSaid(t *testing.T) {
	for _, c := range []struct {
		gpu                bool
		vulkan, want, note string
	}{{true, seesGPU, "vulkan", "^$"}, {false, seesGPU, "cpu", "^$"}, {true, cannot, "cpu", "processor.*libvulkan"}, {true, seesCPU, "vulkan", "driver"}} {
		i := installer(t, map[string]string{"vulkan": c.vulkan, "cpu": seesCPU})
		i.GPU = c.gpu
		engine, err := i.Install(t.Context())
		require.NoError(t, err)
		require.Contains(t, engine.Path, "bin-"+c.want)
		require.Regexp(t, c.note, engine.Note)
		found, err := i.Find()
		require.NoError(t, err)
		require.Equal(t, engine, found)
		left, _ := os.ReadDir(i.engines())
		require.Len(t, left, 2, "the build and its record")
	}
}

func TestAPinnedDigestOutranksThePublishedOne(t *testing.T) {
	i := installer(t, map[string]string{"cpu": seesCPU})
	i.Release.Builds[2].SHA256 = strings.Repeat("0", 64)
	_, err := i.Install(t.Context())
	require.ErrorContains(t, err, "checksum")
	_, err = i.Find()
	require.True(t, core.HasCode(err, core.CodeNoEngine))
}

func TestPackageManagersAreTriedInTurnWhenTheReleaseIsOutOfReach(t *testing.T) {
	i := installer(t, nil)
	_, err := i.Install(t.Context())
	require.ErrorContains(t, err, "install llama.cpp yourself")

	put(t, i.Folders[0], "micromamba", `mkdir -p "$4/bin"; echo half > "$4/bin/llama-server"; echo 'no route' >&2; exit 1`)
	_, err = i.Install(t.Context())
	require.ErrorContains(t, err, "micromamba could not install it (exit status 1). no route")
	require.NoDirExists(t, filepath.Join(i.engines(), "conda"))

	put(t, i.Folders[0], "conda", `[ "$5 $6 $7" = "--override-channels --channel conda-forge" ] && mkdir -p "$4/bin" && cp `+put(t, t.TempDir(), "made", seesCPU)+` "$4/bin/llama-server"`)
	engine, err := i.Install(t.Context())
	require.NoError(t, err)
	require.Equal(t, filepath.Join(i.engines(), "conda", "bin", program), engine.Path)
	require.Contains(t, engine.Note, "through conda")

	i = installer(t, nil)
	put(t, i.Folders[0], "brew", `cp `+put(t, t.TempDir(), "made", seesCPU)+` "$(dirname "$0")/llama-server"`)
	engine, err = i.Install(t.Context())
	require.NoError(t, err)
	require.Equal(t, filepath.Join(i.Folders[0], program), engine.Path)
}

func TestConfiguredComesBeforeInstalledAndNeverFallsBack(t *testing.T) {
	places := Places{Folders: []string{t.TempDir()}, Cache: t.TempDir()}
	put(t, places.Folders[0], program, seesCPU)
	own := put(t, t.TempDir(), program, seesGPU)
	for _, places.Configured = range []string{own, filepath.Dir(own)} {
		engine, err := places.Find()
		require.NoError(t, err)
		require.Equal(t, own, engine.Path)
	}
	devices, err := Try(t.Context(), own)
	require.NoError(t, err)
	require.Equal(t, []string{"Radeon (RADV)"}, devices)
	places.Configured += "-gone"
	_, err = places.Find()
	require.ErrorContains(t, err, "engine.path")
}
