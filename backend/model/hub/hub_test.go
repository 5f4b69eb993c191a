package hub

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"hearth/backend/platform/download"
)

func TestParse(t *testing.T) {
	hub, main := New("https://mirror.example/", download.NewClient()), Repo{"me/tune-1.5", "main"}
	for text, want := range map[string]Reference{
		"me/tune-1.5": {Repo: main}, "https://huggingface.co/me/tune-1.5/": {Repo: main}, "https://mirror.example/me/tune-1.5": {Repo: main},
		"hf.co/me/tune-1.5:Q8_0": {Repo: main, Variant: "Q8_0"},
		"https://huggingface.co/me/tune-1.5/resolve/main/a%20b.gguf?download=true": {Repo: main, Path: "a b.gguf"},
		"huggingface.co/me/tune-1.5/tree/refs%2Fpr%2F1/merged":                     {Repo: Repo{main.Name, "refs/pr/1"}, Path: "merged"},
	} {
		got, valid := hub.Parse(text)
		require.True(t, valid, text)
		require.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "tune", "../tune", "me/..", "https://elsewhere.example/me/tune", "me/tune/other"} {
		_, valid := hub.Parse(text)
		require.False(t, valid, text)
	}
}

func TestListFollowsPagesWithoutLeavingTheHub(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("cursor") == "" {
			w.Header().Set("Link", `</behind/the/mirror?cursor=2>; rel="next"`)
			fmt.Fprint(w, `[{"type":"directory","path":"d"},{"type":"file","path":"d/a #1.json","oid":"aa","size":1}]`)
		} else if r.URL.Path == "/api/models/me/tune/tree/main" {
			fmt.Fprint(w, `[{"type":"file","path":"b.gguf","oid":"bb","size":2,"lfs":{"oid":"cc"}}]`)
		}
	}))
	defer server.Close()
	files, err := New(server.URL, download.NewClient()).List(t.Context(), Repo{"me/tune", "main"})
	require.NoError(t, err)
	require.Equal(t, []File{
		{"d/a #1.json", download.File{URL: server.URL + "/me/tune/resolve/main/d/a%20%231.json", Size: 1, Digest: "git:aa"}},
		{"b.gguf", download.File{URL: server.URL + "/me/tune/resolve/main/b.gguf", Size: 2, Digest: "sha256:cc"}},
	}, files)
}
