package sandbox

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Offsets in the kernel's seccomp_data. An argument's low half comes first on every architecture below.
const (
	atNumber       = 0
	atArchitecture = 4
	atFirst        = 16
	atSecond       = 24

	// x32Calls is where the numbers of amd64's second calling convention start.
	x32Calls       = 0x40000000
	socketTypeBits = 0xf
)

func architecture() uint32 {
	return map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64, "riscv64": unix.AUDIT_ARCH_RISCV64}[runtime.GOARCH]
}

func hasSeccomp() bool {
	// A kernel that has filters complains of the missing one's address.
	return architecture() != 0 && unix.Prctl(unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, 0, 0, 0) == unix.EFAULT
}

type filter []unix.SockFilter

func load(offset uint32) filter {
	return filter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

func answer(action uint32) filter { return filter{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }

func refuse(errno unix.Errno) filter { return answer(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

// when runs body, which must answer, if the loaded value passes the test.
func (f filter) when(test uint16, value uint32, body filter) filter {
	return append(append(f, unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jf: uint8(len(body))}), body...)
}

// only allows the call if the loaded value is one of these.
func (f filter) only(values ...uint32) filter {
	for _, value := range values {
		f = f.when(unix.BPF_JEQ, value, answer(unix.SECCOMP_RET_ALLOW))
	}
	return append(f, refuse(unix.EACCES)...)
}

// filter closes what the namespaces and this kernel's Landlock leave open.
func (p plan) filter() filter {
	calls := load(atNumber).when(unix.BPF_JGE, x32Calls, refuse(unix.ENOSYS))
	// io_uring makes sockets without a system call, and the kernel's keyring holds credentials.
	closed := []uint32{unix.SYS_IO_URING_SETUP, unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY}
	if !p.Sandbox.Namespaces {
		closed = append(closed, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL)
	}
	for _, number := range closed {
		calls = calls.when(unix.BPF_JEQ, number, refuse(unix.ENOSYS))
	}

	var families []uint32
	if p.Policy.Network || p.Sandbox.Namespaces {
		families = append(families, unix.AF_INET, unix.AF_INET6, unix.AF_NETLINK)
	}
	if p.Sandbox.Landlock >= landlockUnixSockets {
		families = append(families, unix.AF_UNIX)
	} else {
		// One of a pair of datagram sockets could still send to any address.
		kind := append(load(atSecond), unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: socketTypeBits})
		calls = calls.when(unix.BPF_JEQ, unix.SYS_SOCKETPAIR, kind.only(unix.SOCK_STREAM, unix.SOCK_SEQPACKET))
	}
	calls = calls.when(unix.BPF_JEQ, unix.SYS_SOCKET, load(atFirst).only(families...))
	calls = append(calls, answer(unix.SECCOMP_RET_ALLOW)...)
	return append(load(atArchitecture).when(unix.BPF_JEQ, architecture(), calls), answer(unix.SECCOMP_RET_KILL_PROCESS)...)
}

func (p plan) applySeccomp() error {
	code := p.filter()
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}
