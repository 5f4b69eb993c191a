package launch

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func open(target string) error {
	wide, err := windows.UTF16PtrFromString(target)
	if err == nil {
		err = windows.ShellExecute(0, nil, wide, nil, nil, windows.SW_SHOWNORMAL)
	}
	if err != nil {
		return notOpened(target, err)
	}
	return nil
}

func show(path string) error {
	cmd := exec.Command("explorer.exe")
	// Explorer wants the quotes around the path alone, which Go's quoting would not give. No path holds a quote.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `explorer.exe /select,"` + path + `"`}
	if err := cmd.Start(); err != nil {
		return notOpened(path, err)
	}
	// Its exit code is 1 even when all went well.
	return cmd.Process.Release()
}
