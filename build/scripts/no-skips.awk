# Passes `go test -v` through, less its start lines, and fails if any test was skipped.
/^ *=== (RUN|PAUSE|CONT|NAME)/ || /^ +--- PASS/ { next }
/^ *--- SKIP/ { skipped++ }
{ print; fflush() }
END {
	if (skipped) {
		print skipped " skipped: every test must run in the full suite"
		exit 1
	}
}
