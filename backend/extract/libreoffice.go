package extract

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"hearth/backend/core"
	"hearth/backend/platform/process"
)

// libreOfficeNames are where its installers put it, on each system.
var libreOfficeNames = []string{
	"soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice", `C:\Program Files\LibreOffice\program\soffice.exe`,
}

// readOldOffice has LibreOffice convert a copy of a DOC, XLS or PPT file to the format that replaced it.
func (r *Reader) readOldOffice(ctx context.Context, path, ending string) (Document, error) {
	name, program := filepath.Base(path), findLibreOffice()
	if program == "" {
		return Document{}, core.Fail(core.CodeUnsupported, "%s is in an old Office format, which Hearth reads only through LibreOffice.", name).
			Try("Install LibreOffice, or save the file as .%s.", ending)
	}
	folder, err := os.MkdirTemp("", "hearth-office-")
	if err != nil {
		return Document{}, err
	}
	defer os.RemoveAll(folder)
	// With a copy, no lock file appears among the user's, and no name can be taken for an option.
	data, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "copy"), data, 0o600)
	}
	if err != nil {
		return Document{}, err
	}
	// With a profile of its own, it runs no macros and leaves an open LibreOffice alone.
	profile := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/profile"}
	command := exec.Command(program, "-env:UserInstallation="+profile.String(), "--headless", "--norestore", "--convert-to", ending, "copy")
	command.Dir = folder
	child, err := process.Start(command)
	if err != nil {
		return Document{}, err
	}
	limited, cancel := context.WithTimeout(ctx, richTimeLimit)
	defer cancel()
	select {
	case <-child.Done():
	case <-limited.Done():
		child.Kill()
		return Document{}, workerFailure(name, cmp.Or(ctx.Err(), os.ErrDeadlineExceeded))
	}
	converted := filepath.Join(folder, "copy."+ending)
	if _, err := os.Stat(converted); err != nil {
		return Document{}, core.Fail(core.CodeUnreadable, "LibreOffice could not convert %s: it may be damaged or have a password.", name).
			Try("Open it, save it as .%s, and add that.", ending)
	}
	return r.readRich(ctx, richRequest{Path: converted, Name: name})
}

func findLibreOffice() string {
	for _, name := range libreOfficeNames {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	return ""
}
