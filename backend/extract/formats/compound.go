package formats

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/richardlehane/mscfb"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
)

// An Outlook message keeps each long property in a stream named after its number and type, and the others in one.
const (
	longProperty    = "__substg1.0_"
	shortProperties = "__properties_version1.0"
)

// readCompound reads an OLE compound file: an Outlook message, or an Office file that is encrypted or old.
func readCompound(data []byte, password string) (Content, error) {
	file, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return Content{}, err
	}
	mail := outlookMessage{streams: map[string][]byte{}}
	for _, entry := range file.File {
		isAttachmentName := len(entry.Path) == 1 && strings.HasPrefix(entry.Name, longProperty+"3707")
		if len(entry.Path) > 0 && !isAttachmentName {
			continue
		}
		switch entry.Name {
		case "EncryptedPackage":
			return readEncrypted(data, password)
		case "WordDocument":
			return Content{}, OldOffice("docx")
		case "Workbook", "Book":
			return Content{}, OldOffice("xlsx")
		case "PowerPoint Document":
			return Content{}, OldOffice("pptx")
		}
		if entry.Name != shortProperties && !strings.HasPrefix(entry.Name, longProperty) || entry.FileInfo().IsDir() {
			continue
		}
		stream, err := io.ReadAll(io.LimitReader(entry, min(int64(len(data)), MaxTextBytes*2)))
		if err != nil {
			return Content{}, err
		}
		if isAttachmentName {
			mail.attachments = append(mail.attachments, map[string][]byte{entry.Name: stream})
		} else {
			mail.streams[entry.Name] = stream
		}
	}
	if mail.streams[shortProperties] == nil {
		return Content{}, ErrOther
	}
	return mail.content()
}

func readEncrypted(data []byte, password string) (Content, error) {
	// Excel encrypts a workbook that is only write-protected with this well-known password.
	plain, err := excelize.Decrypt(data, &excelize.Options{Password: cmp.Or(password, "VelvetSweatshop")})
	if err != nil || !isZip(plain) {
		return Content{}, ErrPassword
	}
	return readArchive(plain)
}

type outlookMessage struct {
	streams     map[string][]byte
	attachments []map[string][]byte
}

// short gives a property of at most eight bytes, or 0.
func (m outlookMessage) short(number uint16) uint64 {
	const header, size = 32, 16
	stream := m.streams[shortProperties]
	for at := header; at+size <= len(stream); at += size {
		if binary.LittleEndian.Uint16(stream[at+2:]) == number {
			return binary.LittleEndian.Uint64(stream[at+8:])
		}
	}
	return 0
}

// text gives a string property, which is stored either as UTF-16 or in the message's code page.
func (m outlookMessage) text(streams map[string][]byte, number string) string {
	const messageCodePage, internetCodePage = 0x3FFD, 0x3FDE
	if wide := streams[longProperty+number+"001F"]; wide != nil {
		return string(decode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), wide))
	}
	page := cmp.Or(uint32(m.short(messageCodePage)), uint32(m.short(internetCodePage)))
	return string(decode(codePage(int(page)), streams[longProperty+number+"001E"]))
}

func (m outlookMessage) content() (Content, error) {
	const sent, received = 0x0039, 0x0E06
	text := func(number string) string { return strings.TrimRight(m.text(m.streams, number), "\x00") }
	fields := map[string]string{"Subject": text("0037"), "From": text("0C1A"), "To": text("0E04"), "Cc": text("0E03")}
	if address := cmp.Or(text("5D01"), text("0C1F")); strings.Contains(address, "@") && address != fields["From"] {
		fields["From"] += " <" + address + ">"
	}
	if ticks := cmp.Or(m.short(sent), m.short(received)); ticks != 0 {
		// It counts tenths of a microsecond from 1601.
		fields["Date"] = time.Unix(int64(ticks/1e7)-11644473600, 0).UTC().Format(time.RFC1123)
	}
	var w writer
	writeEnvelope(&w, 0, func(name string) string { return fields[name] })
	if body := text("1000"); strings.TrimSpace(body) != "" {
		w.paragraph(body)
	} else if page := slices.Concat(m.streams[longProperty+"10130102"], []byte(text("1013"))); len(page) > 0 {
		if err := writeHTML(&w, decodeHTML(page), false); err != nil {
			return Content{}, err
		}
	} else if m.streams[longProperty+"10090102"] != nil {
		return Content{}, ErrRichMail
	}
	for _, attachment := range m.attachments {
		w.paragraph("Attachment: " + m.text(attachment, "3707"))
	}
	return w.content("msg")
}
