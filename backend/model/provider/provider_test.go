package provider

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/model/llm"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:1234":                          "http://localhost:1234/v1",
		"http://box:8080/":                        "http://box:8080/v1",
		"llm.example/api/v1/":                     "https://llm.example/api/v1",
		"https://llm.example/v1/chat/completions": "https://llm.example/v1",
	} {
		require.Equal(t, want, TidyURL(" "+typed+" "))
	}
}

func TestWhatLeavesThisMachine(t *testing.T) {
	for _, address := range []string{"http://localhost:1/v1", "http://127.0.0.2/v1", "http://[::1]:1/v1"} {
		require.False(t, IsRemote(address, "qwen3:4b"), address)
		require.True(t, IsRemote(address, "qwen3:480b-cloud"), address)
	}
	for _, address := range []string{"http://192.168.1.9/v1", "https://localhost.example/v1", "http://127.0.0.1.example/v1", "::"} {
		require.True(t, IsRemote(address, "m"), address)
	}
}

func TestIDsAreUnique(t *testing.T) {
	require.Equal(t, "lm-studio-3", NewID("LM Studio!", []string{"lm-studio", "lm-studio-2"}))
	require.Equal(t, "server", NewID("服务器", nil))
}

func TestAModelDoesNotTakeTheWindowOfAnotherThatIsLoaded(t *testing.T) {
	ollama := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/ps" {
			fmt.Fprint(w, `{"models":[{"name":"large:latest","context_length":65536}]}`)
			return
		}
		fmt.Fprint(w, `{"data":[{"id":"large:latest"},{"id":"small:latest"}]}`)
	}))
	defer ollama.Close()
	server := llm.Server{URL: ollama.URL + "/v1"}
	require.Equal(t, 65536, Window(t.Context(), server, "large"))
	require.Equal(t, unknownLocalWindow, Window(t.Context(), server, "small"))
}
