package undo

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
)

const (
	// syncedSingly is how many contents of one batch are flushed each by itself. For more, one flush of the disk is quicker.
	syncedSingly = 32
	// blockBytes is about what a small file takes up on a disk.
	blockBytes = 4 << 10
	chunkBytes = 256 << 10
)

func (s *Store) contentsFolder() string { return filepath.Join(s.folder, "contents") }

func (s *Store) contentPath(content digest) string {
	name := hex.EncodeToString(content[:])
	return filepath.Join(s.contentsFolder(), name[:2], name[2:])
}

func onDisk(size int64) int64 { return max(size, blockBytes) }

func (s *Store) has(of state) bool {
	info, err := os.Stat(s.contentPath(of.content))
	return err == nil && info.Size() == of.size
}

// copyHashed copies until from ends or ctx does. expected only sizes the buffer.
func copyHashed(ctx context.Context, to io.Writer, from io.Reader, expected int64) (content digest, size int64, err error) {
	hash := sha256.New()
	buffer := make([]byte, min(max(expected+1, 512), chunkBytes))
	for err == nil {
		count, readErr := from.Read(buffer)
		if size += int64(count); count > 0 {
			hash.Write(buffer[:count])
			_, err = to.Write(buffer[:count])
		}
		if readErr == io.EOF {
			break
		}
		err = errors.Join(err, readErr, ctx.Err())
	}
	return digest(hash.Sum(nil)), size, err
}

// copyOut writes a kept file's content, and fails where that is not what went in.
func (s *Store) copyOut(ctx context.Context, to io.Writer, of state, path string) error {
	kept, err := os.Open(s.contentPath(of.content))
	if err != nil {
		return damaged(path).Because(err)
	}
	defer kept.Close()
	content, _, err := copyHashed(ctx, to, kept, of.size)
	if err == nil && content != of.content {
		return damaged(path)
	}
	return err
}

// batch adds contents to the store, from any number of goroutines.
type batch struct {
	*Store
	files, bytes atomic.Int64
}

// keep stores the first size bytes of source, unless the store has them.
func (b *batch) keep(ctx context.Context, source *os.File, size int64) (digest, int64, error) {
	content, read, err := copyHashed(ctx, io.Discard, io.NewSectionReader(source, 0, size), size)
	if err != nil || b.has(state{content: content, size: read}) {
		return content, read, err
	}
	shelf := filepath.Dir(b.contentPath(content))
	if err := os.MkdirAll(shelf, 0o700); err != nil {
		return content, 0, err
	}
	temp, err := os.CreateTemp(shelf, "new-")
	if err != nil {
		return content, 0, err
	}
	// The source may have changed since, so the copy is named by what was copied.
	content, read, err = copyHashed(ctx, temp, io.NewSectionReader(source, 0, size), size)
	if b.files.Add(1) <= syncedSingly || !canFlushDisk {
		err = errors.Join(err, temp.Sync())
	}
	path := b.contentPath(content)
	if err = errors.Join(err, temp.Close(), os.MkdirAll(filepath.Dir(path), 0o700)); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return content, 0, err
	}
	b.bytes.Add(onDisk(read))
	return content, read, nil
}

// close makes the batch durable, and counts it towards the store's size.
func (b *batch) close(ctx context.Context) error {
	if b.files.Load() == 0 {
		return nil
	}
	_, err := b.db.Exec(context.WithoutCancel(ctx), `UPDATE undo_usage SET bytes = bytes + ?`, b.bytes.Load())
	if err == nil && b.files.Load() > syncedSingly {
		err = flushDisk(b.folder)
	}
	return err
}
