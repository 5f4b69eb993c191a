package sandbox

// The first versions of Landlock that govern each of these.
const (
	landlockRefer       = 2
	landlockTruncate    = 3
	landlockIoctl       = 5
	landlockScopes      = 6
	landlockUnixSockets = 9
)

// Gaps says, a sentence each, what this sandbox leaves unprotected.
func (s Sandbox) Gaps() []string {
	switch {
	case s.Seatbelt:
		return []string{"A program that detaches itself can go on running, still in the sandbox, after the command is stopped."}
	case !s.Confines():
		return []string{"There is no sandbox here: the command can read, change and send anything that you can, your keys and passwords included. Undo covers only the workspace."}
	}
	var gaps []string
	note := func(open bool, gap string) {
		if open {
			gaps = append(gaps, gap)
		}
	}
	note(s.Landlock == 0, "Without Landlock, a command that only reads is not held to the folders that it names, a credential store made while it runs is not hidden, and named pipes outside the workspace can be written to.")
	note(!s.Namespaces, "Without user namespaces, the command can change git's settings and hooks and shell start-up files in the workspace, change the permissions and dates of your files outside it, and see which programs are running.")
	note(!s.Namespaces && s.Landlock < landlockTruncate, "This system's Landlock is too old to stop the command from emptying files outside the workspace.")
	note(!s.Namespaces && s.Landlock < landlockScopes, "The command can stop your other programs, and so keep itself from being stopped.")
	note(!s.Seccomp && s.Landlock < landlockUnixSockets, "Without seccomp, the command can talk to your desktop and other programs through their sockets.")
	note(!s.Seccomp && !s.Namespaces, "Without seccomp, the command can use the network.")
	note(!s.Seccomp, "Without seccomp, the command can read the kernel's keyring.")
	return gaps
}
