package sandbox

// The first versions of Landlock that govern each of these.
const (
	landlockRefer       = 2
	landlockTruncate    = 3
	landlockIoctl       = 5
	landlockScopes      = 6
	landlockUnixSockets = 9
)

// Gaps says, a sentence each, what this sandbox leaves unprotected. Remedy names the missing parts.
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
	note(s.Landlock == 0, "On this computer, a command that only reads can read beyond the folders that it names. Keys that are saved while a command runs are not hidden from it, and it can write to other programs' pipes.")
	note(!s.Namespaces, "On this computer, a command can change git's settings and hooks and shell start-up files in the workspace, change the permissions and dates of your files outside it, and see which programs are running.")
	note(!s.Namespaces && s.Landlock < landlockTruncate, "A command can empty files outside the workspace.")
	note(!s.Namespaces && s.Landlock < landlockScopes, "A command can stop your other programs, and so keep itself from being stopped.")
	note(!s.Seccomp && s.Landlock < landlockUnixSockets, "A command can talk to your desktop and other programs.")
	note(!s.Seccomp && !s.Namespaces, "A command can use the network.")
	note(!s.Seccomp, "A command can read the keys that the system holds in memory.")
	return gaps
}
