// Package launch hands files and links to the desktop's own applications.
package launch

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hearth/backend/core"
)

// viewable lists the endings that desktops show and do not run. A list of dangerous ones could never be complete.
const viewable = `.pdf .txt .text .md .markdown .mdown .mkd .mdx .rst .adoc .org .tex .log .csv .tsv .json .jsonl .yaml .yml .toml
	.rtf .doc .docx .xls .xlsx .ppt .pptx .odt .ods .odp .epub .eml .ics .html .htm
	.png .jpg .jpeg .gif .webp .bmp .tif .tiff .heic .mp3 .wav .flac .ogg .m4a .mp4 .mov .mkv .webm`

// Open opens a document with its default application, or a folder in the file manager. It runs no program.
func Open(path string) error {
	target, err := openable(path)
	if err != nil {
		return err
	}
	return open(target)
}

// Show reveals a file or folder in the file manager.
func Show(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err != nil {
		return err
	}
	return show(path)
}

// Link opens a web address in the browser, or a mailto address in the mail program.
func Link(address string) error {
	link, err := url.Parse(address)
	if err == nil && (link.Scheme == "mailto" || (link.Scheme == "http" || link.Scheme == "https") && link.Host != "") {
		return open(link.String())
	}
	return core.Fail(core.CodeRefused, "Hearth opens only web and mail links, and %q is neither.", address).
		Try("Copy the address if you trust it.")
}

// openable gives the real, absolute path behind path, if opening that would only show it.
func openable(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	// A link called notes.txt may lead to a program.
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(target)
	if err != nil {
		return "", err
	}
	ending := strings.ToLower(filepath.Ext(target))
	switch {
	case info.IsDir() && !isBundle(target):
	case info.Mode().IsRegular() && slices.Contains(strings.Fields(viewable), ending) && !looksLikeProgram(target, info):
	default:
		return "", core.Fail(core.CodeRefused, "Hearth does not open %s, because opening this kind of file could run it.", filepath.Base(path)).
			Try("Choose Show in folder, and open it from there if you trust it.")
	}
	return target, nil
}

// isBundle reports whether a folder is a macOS application or plug-in.
func isBundle(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "Contents", "Info.plist"))
	return err == nil || strings.EqualFold(filepath.Ext(folder), ".app")
}

// looksLikeProgram goes by content, as Linux desktops may. The executable bit alone says nothing: every file on
// a FAT memory stick has it.
func looksLikeProgram(path string, info os.FileInfo) bool {
	if info.Mode()&0o111 == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	buffer := make([]byte, 16)
	n, _ := file.Read(buffer)
	return slices.ContainsFunc([]string{"#!", "\x7fELF", "[Desktop Entry]", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, func(magic string) bool {
		return strings.HasPrefix(string(buffer[:n]), magic)
	})
}

func notOpened(target string, cause error) error {
	return core.Fail(core.CodeUnsupported, "No application on this computer opened %s (%v).", target, cause).
		Try("Install one for it, or choose a default application in the system's settings.").Because(cause)
}
