//go:build full && unix

package service

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	system "github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/require"

	"hearth/backend/platform/paths"
	"hearth/tests/kit"
)

func TestTheRealEngineNeedsItsKeyCallsToolsAndKeepsItsCache(t *testing.T) {
	h, err := Open(paths.Dirs{Home: t.TempDir(), Cache: kit.ModelCache(t)})
	require.NoError(t, err)
	defer h.Close()
	model := h.Models.installed()[0]
	lease, err := h.Models.acquire(t.Context(), model.ID, nil)
	require.NoError(t, err)
	defer lease.Release()
	send := func(method, url, key, body string) (int, []byte) {
		request, _ := http.NewRequest(method, url, strings.NewReader(body))
		request.Header.Set("Authorization", "Bearer "+key)
		response, err := lease.HTTP.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		return response.StatusCode, answer
	}
	const question = `{"temperature":0,"max_tokens":60,"messages":[{"role":"user","content":"Search my documents for the rent deadline."}],
		"tools":[{"type":"function","function":{"name":"query_documents","description":"Search the user's documents.",
		"parameters":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}]}`
	status, _ := send(http.MethodPost, lease.URL+"/chat/completions", "another", question)
	require.Equal(t, http.StatusUnauthorized, status)
	_, answer := send(http.MethodPost, lease.URL+"/chat/completions", lease.Key, question)
	require.Contains(t, string(answer), `"finish_reason":"tool_calls"`)

	read := func(slot int, prompt string) int {
		var result struct {
			Timings struct {
				Read int `json:"prompt_n"`
			}
		}
		_, answer := send(http.MethodPost, lease.URL+"/completions", lease.Key, fmt.Sprintf(`{"prompt":%q,"max_tokens":1,"id_slot":%d}`, prompt, slot))
		require.NoError(t, json.Unmarshal(answer, &result))
		return result.Timings.Read
	}
	// A side request, pinned to the other slot or left to the engine, keeps the conversation's prompt cached.
	for word, slots := range map[string][2]int{"apple ": {0, 1}, "pear ": {-1, -1}} {
		require.Greater(t, read(slots[0], strings.Repeat(word, 40)), 30)
		read(slots[1], "Give a title.")
		require.Less(t, read(slots[0], strings.Repeat(word, 41)), 5, slots)
	}

	var slots []struct {
		Context int `json:"n_ctx"`
	}
	_, answer = send(http.MethodGet, strings.TrimSuffix(lease.URL, "v1")+"slots", lease.Key, "")
	require.NoError(t, json.Unmarshal(answer, &slots))
	require.Len(t, slots, 2)
	require.Equal(t, model.Context, slots[0].Context)
	require.Equal(t, "loaded", h.Models.Overview().Installed[0].State)
}

func TestTheRealEngineEndsWhenHearthIsKilled(t *testing.T) {
	// Not t.TempDir, whose path is too long for a socket.
	runtimeDir, err := os.MkdirTemp("/tmp", "hearth-test-")
	require.NoError(t, err)
	defer os.RemoveAll(runtimeDir)
	sockets := func() []string {
		found, _ := filepath.Glob(filepath.Join(runtimeDir, "hearth-engine-*", "*.sock"))
		return found
	}
	var earlier []string
	for range 2 {
		hearth := exec.Command(kit.Binary(t), "ask", "Tell me a very long story.")
		hearth.Env = append(os.Environ(), "HEARTH_HOME="+t.TempDir(), "HEARTH_CACHE="+kit.ModelCache(t), "HEARTH_LLM_URL=", "XDG_RUNTIME_DIR="+runtimeDir)
		require.NoError(t, hearth.Start())
		require.Eventually(t, func() bool { return len(sockets()) == 1 && !slices.Equal(sockets(), earlier) }, 2*time.Minute, 10*time.Millisecond,
			"one engine listens, and the folder of the one before is gone")
		earlier = sockets()
		children, err := (&system.Process{Pid: int32(hearth.Process.Pid)}).Children()
		require.NoError(t, err)
		require.NotEmpty(t, children)
		require.NoError(t, hearth.Process.Kill())
		require.Error(t, hearth.Wait())
		for _, child := range children {
			require.Eventually(t, func() bool {
				status, err := child.Status()
				return err != nil || slices.Contains(status, system.Zombie)
			}, time.Minute, 10*time.Millisecond)
		}
	}
}
