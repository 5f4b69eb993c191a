//go:build !linux

package sandbox

import (
	"os/exec"

	"hearth/backend/platform/process"
)

// Workers is empty: only Linux needs a launcher.
func Workers() map[string]func([]string) error { return map[string]func([]string) error{} }

// Remedy says what the user can do about the Gaps.
func (Sandbox) Remedy() string {
	return "Read each command before you allow it, or switch Commands off."
}

func (s Sandbox) start(policy Policy, temp string, command Command) (*process.Child, func(), error) {
	args := command.Args
	if s.Seatbelt {
		args = append(seatbeltCommand(policy, temp), args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = policy.Dir, command.Env, command.Output, command.Output
	child, err := process.Start(cmd)
	if err != nil {
		return nil, nil, err
	}
	return child, child.Kill, nil
}
