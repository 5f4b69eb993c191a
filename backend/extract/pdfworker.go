package extract

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"hearth/backend/platform/worker"
)

// PDFWorkerName is the name under which PDFWork must be given to process.AsWorker.
const PDFWorkerName = "pdf"

const (
	// pdfMemoryPages is 1 GiB in WebAssembly's pages.
	pdfMemoryPages = 1 << 14
	pageTimeLimit  = 30 * time.Second

	sampleText = "Hearth"
	samplePDF  = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n" +
		"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R" +
		"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n" +
		"4 0 obj<</Length 33>>stream\nBT /F 9 Tf 9 9 Td (" + sampleText + ") Tj ET\nendstream endobj\ntrailer<</Root 1 0 R>>\n"
)

// pdfRequest without a path reads the sample.
type pdfRequest struct{ Path, Password string }

// PDFWork is the worker that runs PDFium. Its argument is the cache folder.
func PDFWork(args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("the %s worker takes a folder", PDFWorkerName)
	}
	// The engine's memory grows by copying, and the old copies must not pile up.
	debug.SetMemoryLimit(pdfMemoryPages << 16)
	engine, startErr := startPDFium(filepath.Join(args[0], "pdf-reader"))
	return worker.Serve(func(request pdfRequest) ([]string, error) {
		if startErr != nil {
			return nil, pdfEngineFailed(startErr)
		}
		if request.Path == "" {
			return readPages(engine, request, bytes.NewReader([]byte(samplePDF)), int64(len(samplePDF)))
		}
		file, size, err := openRegular(request.Path)
		if err != nil {
			return nil, Explain(request.Path, err)
		}
		defer file.Close()
		return readPages(engine, request, file, size)
	})
}

// startPDFium gives the engine no files and no network: it sees only the bytes of the document.
func startPDFium(cacheFolder string) (pdfium.Pool, error) {
	ctx := experimental.WithCompilationWorkers(context.Background(), 4)
	start := func(config wazero.RuntimeConfig) (pdfium.Pool, error) {
		return webassembly.Init(webassembly.Config{
			Context: ctx, MaxTotal: 1, FSConfig: wazero.NewFSConfig(), RuntimeConfig: config, Stdout: io.Discard, Stderr: io.Discard,
		})
	}
	config := wazero.NewRuntimeConfig().WithMemoryLimitPages(pdfMemoryPages).
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	if cache, err := wazero.NewCompilationCacheWithDir(cacheFolder); err == nil {
		if engine, err := start(config.WithCompilationCache(cache)); err == nil {
			return engine, nil
		}
		_ = os.RemoveAll(cacheFolder)
	}
	// The cache only saves a few seconds, so one that is damaged or cannot be written is no reason to fail.
	return start(config)
}

// readPages uses a new instance for each file, so that a bad one leaves nothing behind.
func readPages(engine pdfium.Pool, request pdfRequest, content io.ReadSeeker, size int64) ([]string, error) {
	// A call into WebAssembly cannot be interrupted without slowing every call, so a stuck page ends the worker.
	watchdog := time.AfterFunc(pageTimeLimit, func() {
		fmt.Fprintln(os.Stderr, "a page took more than", pageTimeLimit)
		os.Exit(1)
	})
	defer watchdog.Stop()
	instance, err := engine.GetInstance(pageTimeLimit)
	if err != nil {
		return nil, pdfEngineFailed(err)
	}
	defer instance.Close()
	opened, err := instance.OpenDocument(&requests.OpenDocument{FileReader: content, FileReaderSize: size, Password: &request.Password})
	if err != nil {
		return nil, explainOpening(request, err)
	}
	count, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount == 0 {
		return nil, damagedPDF(filepath.Base(request.Path))
	}
	if count.PageCount > MaxPDFPages {
		return nil, tooLarge(request.Path, fmt.Sprintf("has over %d pages", MaxPDFPages))
	}
	texts, total := make([]string, count.PageCount), 0
	for i := range texts {
		watchdog.Reset(pageTimeLimit)
		page, err := instance.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}})
		if err != nil {
			return nil, tooHard(request.Path, fmt.Sprintf("page %d is damaged, or needs too much memory", i+1))
		}
		texts[i] = strings.ToValidUTF8(page.Text, "")
		if total += len(texts[i]); total > MaxTextBytes {
			return nil, tooMuchText(request.Path)
		}
	}
	return texts, nil
}

func explainOpening(request pdfRequest, err error) error {
	name := filepath.Base(request.Path)
	switch {
	case errors.Is(err, pdferrors.ErrPassword):
		return needsPassword(name, request.Password)
	case errors.Is(err, pdferrors.ErrSecurity):
		return tooHard(request.Path, "it is protected in a way that only its own viewer can open")
	}
	return damagedPDF(name)
}
