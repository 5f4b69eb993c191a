package download

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/gofrs/flock"
	"github.com/shirou/gopsutil/v4/disk"

	"hearth/backend/core"
)

// headroom is left free, so that a download never takes the last of the disk from the user's data.
const headroom = 200 << 20

// FreeSpace is how many bytes can be written at dir, which need not exist yet.
func FreeSpace(dir string) (int64, error) {
	for {
		if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
			break
		}
		dir = filepath.Dir(dir)
	}
	usage, err := disk.Usage(dir)
	if err != nil {
		return 0, err
	}
	return int64(usage.Free), nil
}

// NeedSpace fails unless that many bytes fit at dir.
func NeedSpace(dir string, bytes int64) error {
	free, err := FreeSpace(dir)
	if err != nil || bytes <= 0 || free >= bytes+headroom {
		return err
	}
	return core.Fail(core.CodeDiskFull, "This needs %s of disk space in %s, and only %s is free.",
		humanize.Bytes(uint64(bytes+headroom)), dir, humanize.Bytes(uint64(free))).
		Try("Free some space or choose a smaller model, then try again.")
}

// SizeOf adds up the files below dir. A missing folder holds nothing.
func SizeOf(dir string) int64 {
	var total int64
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}

// Lock keeps other processes out until unlock, or until this one dies. It calls waiting if it has to wait.
func Lock(ctx context.Context, path string, waiting func()) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
