package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/sys/unix"

	"hearth/backend/platform/paths"
)

// devices are all that a command sees in /dev: no disk, terminal, camera or keyboard.
func devices() []string {
	return []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}
}

// mounter changes the mounts of the launcher's namespace, and keeps the first error.
type mounter struct{ err error }

func (m *mounter) note(path string, err error) {
	if m.err == nil && err != nil {
		m.err = fmt.Errorf("mounting %s: %w", path, err)
	}
}

// copyOf takes a detached copy of the mounts at path as they are now, with the given attributes added.
func (m *mounter) copyOf(path string, attributes uint64) int {
	tree, err := unix.OpenTree(unix.AT_FDCWD, path, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE|unix.AT_SYMLINK_NOFOLLOW)
	m.note(path, err)
	m.note(path, unix.MountSetattr(tree, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: attributes}))
	return tree
}

func (m *mounter) attach(tree int, path string) {
	m.note(path, unix.MoveMount(tree, "", unix.AT_FDCWD, path, unix.MOVE_MOUNT_F_EMPTY_PATH))
	_ = unix.Close(tree)
}

func (m *mounter) empty(path, mode string) {
	m.note(path, unix.Mount("tmpfs", path, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode="+mode))
}

func (m *mounter) readOnly(path string, flags uint) {
	m.note(path, unix.MountSetattr(unix.AT_FDCWD, path, flags, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}))
}

// arrangeNamespaces makes everything read-only but what the policy opens, and hides what it denies. Unlike Landlock,
// a read-only mount also stops changes to modes, owners and dates.
func (p plan) arrangeNamespaces() error {
	m := &mounter{}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("making mounts private: %w", err)
	}
	open := map[string]int{}
	for _, folder := range p.writable() {
		open[folder] = m.copyOf(folder, unix.MOUNT_ATTR_NODEV)
	}
	if !inAny(p.Policy.Write, p.Policy.Dir) {
		open[p.Policy.Dir] = m.copyOf(p.Policy.Dir, unix.MOUNT_ATTR_RDONLY|unix.MOUNT_ATTR_NODEV)
	}
	m.readOnly("/", unix.AT_RECURSIVE)
	m.note("/proc", unix.Mount("proc", "/proc", "proc", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""))
	m.replaceDevices()

	// Outermost first, so that a place inside another is mounted on top of it.
	pinned := p.Policy.pinned()
	places := slices.Concat(p.writable(), []string{p.Policy.Dir}, pinned, p.Policy.Frozen, p.Policy.Denied)
	slices.Sort(places)
	var masks []string
	for _, place := range slices.Compact(places) {
		if tree, isOpen := open[place]; isOpen {
			m.note(place, os.MkdirAll(place, 0o711))
			m.attach(tree, place)
			continue
		}
		info, err := os.Lstat(place)
		isDenied := slices.Contains(p.Policy.Denied, place)
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, unix.ENOTDIR), paths.Within("/proc", place):
		case err != nil:
			m.note(place, err)
		case isDenied && info.IsDir():
			m.empty(place, "0311")
			masks = append(masks, place)
		case isDenied:
			// A device on a mount that allows none cannot be opened.
			m.attach(m.copyOf(os.DevNull, unix.MOUNT_ATTR_RDONLY|unix.MOUNT_ATTR_NODEV), place)
		case slices.Contains(p.Policy.Frozen, place):
			m.attach(m.copyOf(place, unix.MOUNT_ATTR_RDONLY), place)
		case slices.Contains(pinned, place):
			m.attach(m.copyOf(place, 0), place)
		}
	}
	for _, mask := range masks {
		m.readOnly(mask, 0)
	}
	if m.err != nil || p.Policy.Network {
		return m.err
	}
	return raiseLoopback()
}

func (p plan) writable() []string {
	folders := append(slices.DeleteFunc(slices.Clone(p.Policy.Write), p.Policy.denies), p.Temp)
	slices.Sort(folders)
	return slices.Compact(folders)
}

func (m *mounter) replaceDevices() {
	kept := map[string]int{}
	for _, device := range devices() {
		kept[device] = m.copyOf(device, 0)
	}
	if m.empty("/dev", "0755"); m.err != nil {
		return
	}
	for device, tree := range kept {
		m.note(device, os.WriteFile(device, nil, 0o600))
		m.attach(tree, device)
	}
	for name, target := range map[string]string{"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"} {
		m.note("/dev/"+name, os.Symlink("/proc/self/fd"+target, "/dev/"+name))
	}
	m.note("/dev/shm", os.Mkdir("/dev/shm", 0o755))
	m.empty("/dev/shm", "1777")
	m.readOnly("/dev", 0)
}

// raiseLoopback lets a command with no network talk to itself, as test suites do.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
