package formats

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	isoDate     = "yyyy-mm-dd"
	isoDateTime = "yyyy-mm-dd hh:mm:ss"
)

// In a number format, these are shown as they are, or choose a colour or a language.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\\.|[_*].|\[[^\]]*\]|(?i:general|am/pm)`)

// readWorkbook gives a section a sheet, with numbers as the sheet shows them, and dates as ISO 8601.
func readWorkbook(a *archive, data []byte) (Content, error) {
	// The library unpacks every part.
	for _, file := range a.files {
		if a.left -= int64(min(file.UncompressedSize64, MaxUnpackedBytes+1)); a.left < 0 {
			return Content{}, ErrTooLarge
		}
	}
	// With both limits alike, nothing is unpacked into a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpackedBytes, UnzipXMLSizeLimit: MaxUnpackedBytes})
	if err != nil {
		return Content{}, err
	}
	defer book.Close()
	if err := showDatesAsISO(book); err != nil {
		return Content{}, err
	}
	var w writer
	for _, sheet := range book.GetSheetList() {
		if err := writeSheet(&w, book, sheet); err != nil {
			return Content{}, err
		}
	}
	return w.content("xlsx")
}

func writeSheet(w *writer, book *excelize.File, sheet string) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	for named := false; !w.full() && rows.Next(); {
		cells, err := rows.Columns()
		if err != nil {
			return errors.Join(err, rows.Close())
		}
		if !named && strings.TrimSpace(strings.Join(cells, "")) != "" {
			w.heading(1, sheet)
			named = true
		}
		w.row(cells)
	}
	if w.text.Len() > 0 {
		w.endSection()
	}
	return errors.Join(rows.Error(), rows.Close())
}

// showDatesAsISO points each style that shows a date at an ISO format. The rows can then be streamed, where asking
// for each cell's style would load the whole sheet.
func showDatesAsISO(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
	}
	isoIDs := map[string]*int{}
	for i, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		iso := isoFormat(*style.NumFmtID, custom)
		if iso == "" {
			continue
		}
		if isoIDs[iso] == nil {
			made, err := book.NewStyle(&excelize.Style{CustomNumFmt: &iso})
			if err != nil {
				return err
			}
			isoIDs[iso] = book.Styles.CellXfs.Xf[made].NumFmtID
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = isoIDs[iso]
	}
	return nil
}

// isoFormat gives the format to use in place of one that shows a date, or "".
func isoFormat(id int, custom map[int]string) string {
	code, isCustom := custom[id]
	code = strings.ToLower(formatLiterals.ReplaceAllString(code, ""))
	// An m beside an h or an s is minutes.
	hasTime := strings.ContainsAny(code, "hs")
	switch hasDate := strings.ContainsAny(code, "yd") || strings.Contains(code, "mmm"); {
	case hasDate && hasTime, !isCustom && id == 22:
		return isoDateTime
	case hasDate:
		return isoDate
	case isCustom:
		return ""
	// The built-in dates: Western ones, then East Asian ones.
	case id >= 14 && id <= 17, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 54, id == 57, id == 58:
		return isoDate
	}
	return ""
}
