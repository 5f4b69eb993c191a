package download

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"hearth/backend/core"
)

func quick(t *testing.T) Client {
	client := NewClient()
	client.Pause = 0
	t.Cleanup(client.Close)
	return client
}

func serve(t *testing.T, content []byte, handler http.HandlerFunc) File {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return File{server.URL, int64(len(content)), fmt.Sprintf("sha256:%x", sha256.Sum256(content))}
}

func whole(content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func ignore(int64) {}

func TestAnyLeftoverAndAnyCutsEndInTheRightFile(t *testing.T) {
	client, path := quick(t), filepath.Join(t.TempDir(), "file")
	rapid.Check(t, func(r *rapid.T) {
		content := rapid.SliceOfN(rapid.Byte(), 1, 200).Draw(r, "content")
		left := rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.Just(content[:len(content)/2]), rapid.Just(content)).Draw(r, "left")
		most, resumes := rapid.IntRange(20, 200).Draw(r, "most"), rapid.Bool().Draw(r, "resumes")
		file := serve(t, content, func(w http.ResponseWriter, request *http.Request) {
			from, _ := strconv.Atoi(strings.Trim(request.Header.Get("Range"), "bytes=-"))
			if !resumes {
				_, _ = w.Write(content)
				return
			}
			w.Header().Set("Content-Length", strconv.Itoa(len(content)-from))
			w.WriteHeader(http.StatusPartialContent)
			_, _ = w.Write(content[from:min(from+most, len(content))])
		})
		_ = os.Remove(path)
		require.NoError(r, os.WriteFile(path+".part", left, 0o600))
		require.NoError(r, client.Fetch(t.Context(), file, path, ignore))
		got, _ := os.ReadFile(path)
		require.Equal(r, content, got)
	})
}

func TestCancelKeepsWhatArrivedAndTheNextCallAsksForTheRest(t *testing.T) {
	content, path := []byte("0123456789"), filepath.Join(t.TempDir(), "file")
	var asked atomic.Value
	file := serve(t, content, func(w http.ResponseWriter, r *http.Request) {
		if asked.Store(r.Header.Get("Range")); r.Header.Get("Range") != "" {
			whole(content)(w, r)
			return
		}
		_, _ = w.Write(content[:4])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	require.ErrorIs(t, quick(t).Fetch(ctx, file, path, func(done int64) {
		if done == 4 {
			cancel()
		}
	}), context.Canceled)
	require.NoFileExists(t, path)
	require.NoError(t, quick(t).Fetch(t.Context(), file, path, ignore))
	require.Equal(t, "bytes=4-", asked.Load())
}

func TestFailuresAreToldApart(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	for name, c := range map[string]struct {
		handler  http.HandlerFunc
		code     core.Code
		requests int32
	}{
		"401": {status(401), core.CodeRefused, 1}, "403": {status(403), core.CodeRefused, 1}, "404": {status(404), core.CodeRefused, 1},
		"429": {status(429), core.CodeServer, 4}, "504": {status(504), core.CodeServer, 4},
		"changed": {whole([]byte("evil")), core.CodeDamaged, 1},
		"empty":   {status(200), core.CodeUnreachable, 4},
		"silent":  {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, core.CodeUnreachable, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			file := serve(t, []byte("good"), func(w http.ResponseWriter, r *http.Request) { requests.Add(1); c.handler(w, r) })
			client, path := quick(t), filepath.Join(t.TempDir(), "file")
			if name == "silent" {
				client.Stall = 10 * time.Millisecond
			}
			err := client.Fetch(t.Context(), file, path, ignore)
			require.Equal(t, c.code, core.AsProblem(err).Code, err)
			require.NoFileExists(t, path)
			require.Zero(t, SizeOf(filepath.Dir(path)))
			if name != "silent" {
				require.Equal(t, c.requests, requests.Load())
			}
		})
	}
}

func TestDigests(t *testing.T) {
	file := serve(t, []byte("hello\n"), whole([]byte("hello\n")))
	// From `echo hello | git hash-object --stdin`.
	file.Digest = "git:ce013625030ba8dba906f756967f9e9ca394464a"
	require.NoError(t, quick(t).Fetch(t.Context(), file, filepath.Join(t.TempDir(), "a"), ignore))
	file.Digest = ""
	require.ErrorContains(t, quick(t).Fetch(t.Context(), file, filepath.Join(t.TempDir(), "a"), ignore), "no checksum")
}

func TestTimeLeftFollowsRecentSpeedAndIgnoresWhatWasResumed(t *testing.T) {
	var m meter
	now, done := time.Unix(0, 0), int64(5000)
	require.Zero(t, m.secondsLeft(now, done, 10000))
	run := func(seconds int, speed int64) (left int) {
		for range seconds {
			now, done = now.Add(time.Second), done+speed
			left = m.secondsLeft(now, done, 10000)
		}
		return left
	}
	require.Equal(t, 40, run(10, 100))
	require.Equal(t, 370, run(30, 10))
}

func TestSpaceIsCheckedForAFolderThatIsNotThereYet(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a", "b")
	require.NoError(t, NeedSpace(dir, 1))
	require.True(t, core.HasCode(NeedSpace(dir, 1<<60), core.CodeDiskFull))
}
