// Package hub reads model repositories on Hugging Face, or on a mirror of it.
package hub

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/download"
)

const (
	defaultEndpoint = "https://huggingface.co"
	maxPages        = 20
)

// Hub is one server.
type Hub struct {
	endpoint string
	Client   download.Client
}

// New gives the hub at endpoint, or Hugging Face's own if that is empty.
func New(endpoint string, client download.Client) Hub {
	return Hub{strings.TrimRight(cmp.Or(endpoint, defaultEndpoint), "/"), client}
}

// Repo is a repository at one revision.
type Repo struct{ Name, Revision string }

// File is a file of a repository.
type File struct {
	Path string
	download.File
}

// URL is where a file is served.
func (h Hub) URL(repo Repo, path string) string {
	return h.endpoint + "/" + repo.Name + "/resolve/" + url.PathEscape(repo.Revision) + "/" + (&url.URL{Path: path}).EscapedPath()
}

// List gives a repository's files, with the sizes and digests that the hub publishes.
func (h Hub) List(ctx context.Context, repo Repo) ([]File, error) {
	var files []File
	address := h.endpoint + "/api/models/" + repo.Name + "/tree/" + url.PathEscape(repo.Revision) + "?recursive=true"
	for range maxPages {
		var page []struct {
			Type, Path, OID string
			Size            int64
			LFS             *struct{ OID string }
		}
		header, err := h.Client.GetJSON(ctx, address, &page)
		if err != nil {
			return nil, err
		}
		for _, entry := range page {
			digest := "git:" + entry.OID
			if entry.LFS != nil {
				digest = "sha256:" + entry.LFS.OID
			}
			if entry.Type == "file" {
				files = append(files, File{entry.Path, download.File{URL: h.URL(repo, entry.Path), Size: entry.Size, Digest: digest}})
			}
		}
		// Only the query is taken: a mirror's link may name the server behind it.
		next := nextPage.FindStringSubmatch(header.Get("Link"))
		if next == nil {
			return files, nil
		}
		base, _, _ := strings.Cut(address, "?")
		address = base + next[1]
	}
	return nil, core.Fail(core.CodeTooLarge, "%s holds too many files to be one model.", repo.Name).
		Try("Download the model's folder yourself, and import that.")
}

var (
	nextPage  = regexp.MustCompile(`<[^>?]*(\?[^>]*)>;\s*rel="next"`)
	reference = regexp.MustCompile(`^(\w[\w.-]*/\w[\w.-]*)(?::([\w.-]+)|/(?:tree|blob|resolve)/([^/]+)(?:/(.+))?)?$`)
)

// Reference is what a user pasted to name a model.
type Reference struct {
	Repo
	// Path is a file or a folder in the repository, and Variant part of a file's name, as in owner/name:Q4_K_M.
	Path, Variant string
}

// Parse reads owner/name, owner/name:VARIANT, or the address of a repository, or of a file or folder in one.
func (h Hub) Parse(text string) (Reference, bool) {
	text = strings.TrimPrefix(text, h.endpoint+"/")
	for _, prefix := range []string{"https://", "http://"} {
		text = strings.TrimPrefix(text, prefix)
	}
	for _, host := range []string{"www.huggingface.co/", "huggingface.co/", "hf.co/"} {
		text = strings.TrimPrefix(text, host)
	}
	if end := strings.IndexAny(text, "?#"); end >= 0 {
		text = text[:end]
	}
	parts := reference.FindStringSubmatch(strings.TrimRight(text, "/"))
	if parts == nil {
		return Reference{}, false
	}
	revision, revisionErr := url.PathUnescape(cmp.Or(parts[3], "main"))
	path, pathErr := url.PathUnescape(parts[4])
	return Reference{Repo{parts[1], revision}, path, parts[2]}, revisionErr == nil && pathErr == nil
}
