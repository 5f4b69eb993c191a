package download

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"hearth/backend/core"
)

// File is something to fetch.
type File struct {
	URL  string
	Size int64
	// Digest is "sha256:HEX", or "git:HEX" for the id that git gives the content.
	Digest string
}

func (f File) newHash() (hash.Hash, string, error) {
	kind, want, _ := strings.Cut(strings.ToLower(f.Digest), ":")
	switch {
	case kind == "sha256" && len(want) == 2*sha256.Size:
		return sha256.New(), want, nil
	case kind == "git" && len(want) == 2*sha1.Size:
		sum := sha1.New()
		fmt.Fprintf(sum, "blob %d\x00", f.Size)
		return sum, want, nil
	}
	return nil, "", core.Fail(core.CodeUnsupported, "%s publishes no checksum for this download, so Hearth cannot tell whether it is intact.", host(f.URL)).
		Try("Use a source that publishes checksums.")
}

// Fetch makes path hold the file, going on from whatever an earlier call left. Callers that may meet hold a Lock.
// progress is told how many bytes are on disk.
func (c Client) Fetch(ctx context.Context, file File, path string, progress func(done int64)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	partial := path + ".part"
	// A file that was finished earlier is checked again: the source may have changed since.
	if err := os.Rename(path, partial); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	resumed, err := c.complete(ctx, file, partial, progress)
	if resumed && core.HasCode(err, core.CodeDamaged) {
		_, err = c.complete(ctx, file, partial, progress)
	}
	if err != nil {
		return err
	}
	return os.Rename(partial, path)
}

func (c Client) complete(ctx context.Context, file File, partial string, progress func(int64)) (resumed bool, err error) {
	sum, want, err := file.newHash()
	if err != nil {
		return false, err
	}
	out, err := os.OpenFile(partial, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return false, err
	}
	defer out.Close()
	done, err := Copy(ctx, sum, out, func(int64) {})
	if err != nil {
		return false, err
	}
	resumed = done > 0
	progress(min(done, file.Size))
	err = c.retrying(ctx, func() (bool, error) {
		if done >= file.Size {
			return false, nil
		}
		from := done
		err := c.request(ctx, http.MethodGet, file.URL, from, func(response *http.Response) error {
			if response.StatusCode != http.StatusPartialContent {
				// This server cannot resume, and sends it all again.
				if _, err := io.CopyN(io.Discard, response.Body, from); err != nil && !errors.Is(err, io.EOF) {
					return err
				}
			}
			copied, err := Copy(ctx, io.MultiWriter(out, sum), io.LimitReader(response.Body, file.Size-from),
				func(copied int64) { progress(from + copied) })
			done += copied
			return err
		})
		if err == nil && done < file.Size {
			err = unreachable(file.URL, io.ErrUnexpectedEOF)
		}
		return done > from, err
	})
	if err != nil {
		return resumed, err
	}
	if hex.EncodeToString(sum.Sum(nil)) != want {
		return resumed, errors.Join(core.Fail(core.CodeDamaged, "The download from %s does not match its checksum, so Hearth threw it away.", host(file.URL)).
			Try("Try again. If it keeps happening, something on this network is changing downloads."), out.Truncate(0))
	}
	return resumed, out.Sync()
}

// Copy is io.Copy that can be cancelled, and tells progress how much it has copied.
func Copy(ctx context.Context, to io.Writer, from io.Reader, progress func(copied int64)) (int64, error) {
	buffer := make([]byte, 256<<10)
	var copied int64
	for ctx.Err() == nil {
		n, readErr := from.Read(buffer)
		written, err := to.Write(buffer[:n])
		copied += int64(written)
		if err != nil {
			return copied, err
		}
		progress(copied)
		if errors.Is(readErr, io.EOF) {
			return copied, nil
		}
		if readErr != nil {
			return copied, readErr
		}
	}
	return copied, ctx.Err()
}
