package modelkit

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Hub stands in for the model hub. It refuses whatever it was not given.
type Hub struct {
	URL string

	mu        sync.Mutex
	repos     map[string]map[string][]byte
	requests  []string
	intercept func(http.ResponseWriter, *http.Request) bool
}

// NewHub starts an empty hub on loopback.
func NewHub(t testing.TB) *Hub {
	hub := &Hub{repos: map[string]map[string][]byte{}}
	server := httptest.NewServer(http.HandlerFunc(hub.serve))
	t.Cleanup(server.Close)
	hub.URL = server.URL
	return hub
}

// Add publishes a repository.
func (h *Hub) Add(repo string, files map[string][]byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.repos[repo] = files
}

// Intercept lets handle see each request first. It reports whether it has answered.
func (h *Hub) Intercept(handle func(http.ResponseWriter, *http.Request) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = handle
}

// Requests gives "METHOD PATH RANGE" for each request so far that matches all of parts.
func (h *Hub) Requests(parts ...string) []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(h.requests), func(request string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(request, part) })
	})
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request) {
	repo, _, listing := strings.Cut(strings.TrimPrefix(r.URL.Path, "/api/models/"), "/tree/")
	var name string
	if !listing {
		repo, name, _ = strings.Cut(r.URL.Path[1:], "/resolve/")
		_, name, _ = strings.Cut(name, "/")
	}
	h.mu.Lock()
	h.requests = append(h.requests, r.Method+" "+r.URL.Path+" "+r.Header.Get("Range"))
	files, intercept := h.repos[repo], h.intercept
	h.mu.Unlock()
	switch {
	case intercept != nil && intercept(w, r):
	case files == nil:
		w.WriteHeader(http.StatusForbidden)
	case listing:
		entries := []Object{}
		for path, content := range files {
			entry := Object{"type": "file", "path": path, "size": len(content), "oid": fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))}
			if !strings.HasSuffix(path, ".json") {
				entry["oid"], entry["lfs"] = strings.Repeat("0", 40), Object{"oid": fmt.Sprintf("%x", sha256.Sum256(content))}
			}
			entries = append(entries, entry)
		}
		_, _ = w.Write(encode(entries))
	case files[name] == nil:
		w.WriteHeader(http.StatusNotFound)
	default:
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(files[name]))
	}
}
