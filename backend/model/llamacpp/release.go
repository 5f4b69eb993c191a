package llamacpp

import (
	"context"
	"encoding/json"
	"net/url"
	"strings"

	"hearth/assets"
	"hearth/backend/core"
	"hearth/backend/platform/download"
)

// Release is assets/engines.json: one release of llama.cpp.
type Release struct {
	// Releases is the address of GitHub's list of releases, or of a mirror that answers in the same way.
	Releases string `json:"releases"`
	Tag      string `json:"tag"`
	// Builds has a system's Vulkan build before its plain one. The plain build for Apple silicon uses the GPU.
	Builds []Build `json:"builds"`
}

// Build is one archive of a release.
type Build struct {
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	Vulkan bool   `json:"vulkan"`
	// Suffix follows "llama-TAG-bin-" in the archive's name.
	Suffix string `json:"suffix"`
	// SHA256 is set by build/pin-engines. Until then, the digest that the release publishes is used.
	SHA256 string `json:"sha256,omitempty"`
}

// Builtin is the release that Hearth ships with.
func Builtin() Release {
	var release Release
	if err := json.Unmarshal(assets.Engines, &release); err != nil {
		panic("assets/engines.json: " + err.Error())
	}
	return release
}

// Name is the file name of a build's archive.
func (r Release) Name(build Build) string { return "llama-" + r.Tag + "-bin-" + build.Suffix }

// Archive asks the release where a build is.
func (r Release) Archive(ctx context.Context, client download.Client, build Build) (download.File, error) {
	var listing struct {
		Assets []struct {
			Name, Digest string
			Size         int64
			URL          string `json:"browser_download_url"`
		}
	}
	if _, err := client.GetJSON(ctx, strings.TrimRight(r.Releases, "/")+"/tags/"+url.PathEscape(r.Tag), &listing); err != nil {
		return download.File{}, err
	}
	for _, asset := range listing.Assets {
		if asset.Name == r.Name(build) {
			if build.SHA256 != "" {
				asset.Digest = "sha256:" + build.SHA256
			}
			return download.File{URL: asset.URL, Size: asset.Size, Digest: asset.Digest}, nil
		}
	}
	return download.File{}, core.Fail(core.CodeNotFound, "The release of llama.cpp has no %s.", r.Name(build))
}
