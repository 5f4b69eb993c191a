package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"hearth/backend/platform/paths"
)

// The system calls are made here because go-landlock restricts every thread, and the launcher's must stay free.

const (
	accessResolveUnix = 1 << 16
	accessFirst       = unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1
	accessRead        = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR
	// accessWrite leaves out devices, and sockets that an outside program listens on.
	accessWrite = accessFirst&^(unix.LANDLOCK_ACCESS_FS_MAKE_CHAR|unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK) |
		unix.LANDLOCK_ACCESS_FS_REFER | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	accessOfFiles = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
)

func systemFolders() []string {
	return []string{
		"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/sys", "/snap", "/nix/store", "/gnu/store",
		"/home/linuxbrew/.linuxbrew",
	}
}

func landlockVersion() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
}

// ruleset gathers what is allowed, and keeps the first error.
type ruleset struct {
	descriptor uintptr
	handled    uint64
	err        error
}

func newRuleset(version int) (*ruleset, error) {
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: accessFirst}
	for since, access := range map[int]uint64{
		landlockRefer: unix.LANDLOCK_ACCESS_FS_REFER, landlockTruncate: unix.LANDLOCK_ACCESS_FS_TRUNCATE,
		landlockIoctl: unix.LANDLOCK_ACCESS_FS_IOCTL_DEV, landlockUnixSockets: accessResolveUnix,
	} {
		if version >= since {
			attributes.Handled_access_fs |= access
		}
	}
	if version >= landlockScopes {
		attributes.Scoped = unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET | unix.LANDLOCK_SCOPE_SIGNAL
	}
	descriptor, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return nil, errno
	}
	return &ruleset{descriptor: descriptor, handled: attributes.Handled_access_fs}, nil
}

// allow opens path and all below it. What is missing, or has become a link since it was resolved, stays closed.
func (r *ruleset) allow(path string, access uint64) {
	file, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return
	}
	defer func() { _ = unix.Close(file) }()
	var info unix.Stat_t
	if unix.Fstat(file, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFDIR {
		access &= accessOfFiles
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access & r.handled, Parent_fd: int32(file)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, r.descriptor, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 && r.err == nil {
		r.err = fmt.Errorf("%s: %w", path, errno)
	}
}

// allowReading opens path, but for the closed places in it. Landlock cannot take back part of a folder, so the
// folders above a closed place are opened entry by entry. That also keeps closed a place that is made later.
func (r *ruleset) allowReading(path string, closed []string) {
	var inside []string
	for _, place := range closed {
		if paths.Within(path, place) {
			inside = append(inside, place)
		}
	}
	switch {
	case len(inside) == 0:
		r.allow(path, accessRead)
	case !slices.Contains(inside, path):
		entries, err := os.ReadDir(path)
		if errors.Is(err, unix.ENOTDIR) {
			r.allow(path, accessRead&accessOfFiles)
		}
		for _, entry := range entries {
			r.allowReading(filepath.Join(path, entry.Name()), inside)
		}
	}
}

func (p plan) applyLandlock() error {
	rules, err := newRuleset(p.Sandbox.Landlock)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(int(rules.descriptor)) }()
	readable := append([]string{p.Policy.Dir}, p.Policy.Read...)
	for _, folder := range systemFolders() {
		readable = append(readable, paths.Real(folder))
	}
	if p.Policy.ReadAll {
		readable = []string{"/", p.Policy.Dir}
	}
	closed := append([]string{"/dev"}, p.Policy.Denied...)
	for _, path := range readable {
		if p.Policy.denies(path) || paths.Within("/dev", path) && !paths.Within("/dev/shm", path) {
			continue
		}
		rules.allowReading(path, closed)
		// This would list denied folders too, were they not masked.
		if info, err := os.Lstat(path); err == nil && info.IsDir() && p.Sandbox.Namespaces {
			rules.allow(path, unix.LANDLOCK_ACCESS_FS_READ_DIR)
		}
	}
	// Programs need their own entry. Landlock keeps the memory, environment and files of all others closed.
	rules.allow("/proc", accessRead)
	for _, path := range append(p.writable(), devices()...) {
		rules.allow(path, accessWrite)
	}
	if p.Sandbox.Namespaces {
		rules.allow("/dev/shm", accessWrite)
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rules.descriptor, 0, 0); errno != 0 {
		return errors.Join(rules.err, errno)
	}
	return rules.err
}
