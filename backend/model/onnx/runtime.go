// Package onnx calls ONNX Runtime's C API without cgo. Use it only in a worker: a fault in the library ends the process.
package onnx

import (
	"errors"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/ebitengine/purego"

	"hearth/backend/core"
)

// apiVersion is the oldest version of the API that has every function below.
const apiVersion = 4

// function is a place in the OrtApi struct of onnxruntime_c_api.h, to which releases only append.
type function int

const (
	getErrorMessage                function = 2
	createEnv                      function = 3
	disableTelemetryEvents         function = 6
	createSession                  function = 7
	run                            function = 9
	createSessionOptions           function = 10
	disableMemPattern              function = 17
	setIntraOpNumThreads           function = 24
	createTensorWithDataAsOrtValue function = 49
	getTensorMutableData           function = 51
	getTensorElementType           function = 60
	getDimensionsCount             function = 61
	getDimensions                  function = 62
	getTensorTypeAndShape          function = 65
	createCPUMemoryInfo            function = 69
	releaseStatus                  function = 93
	releaseSession                 function = 95
	releaseValue                   function = 96
	releaseTensorTypeAndShapeInfo  function = 99
	releaseSessionOptions          function = 100
	addSessionConfigEntry          function = 130
)

type (
	apiTable [addSessionConfigEntry + 1]uintptr
	apiBase  struct{ getAPI, getVersionString uintptr }
)

// Runtime is the loaded library. It stays until the process ends.
type Runtime struct {
	// Version is the library's: "1.23.2".
	Version string

	api          *apiTable
	errorMessage func(status uintptr) string
	env, memory  uintptr
}

// LibraryPath is where the library belongs: in lib, beside the executable.
func LibraryPath() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	return filepath.Join(filepath.Dir(self), "lib", libraryName), err
}

// Load opens the library at path, with its telemetry off.
func Load(path string) (*Runtime, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, core.Fail(core.CodeEngine, "ONNX Runtime, which runs the search model, is missing from %s.", filepath.Dir(path)).
			Try("Install Hearth again, and keep its lib folder beside the program.").Because(err)
	}
	runtime, err := load(path)
	if err != nil {
		return nil, core.Fail(core.CodeEngine, "ONNX Runtime, which runs the search model, did not load: %v.", err).Try(loadRemedy).Because(err)
	}
	return runtime, nil
}

func load(path string) (*Runtime, error) {
	entry, err := findSymbol(path, "OrtGetApiBase")
	if err != nil {
		return nil, err
	}
	var getBase func() *apiBase
	var getAPI func(version uint32) *apiTable
	var getVersion func() string
	purego.RegisterFunc(&getBase, entry)
	purego.RegisterFunc(&getAPI, getBase().getAPI)
	purego.RegisterFunc(&getVersion, getBase().getVersionString)
	r := &Runtime{Version: getVersion(), api: getAPI(apiVersion)}
	if r.api == nil {
		return nil, errors.New("version " + r.Version + " is too old")
	}
	purego.RegisterFunc(&r.errorMessage, r.api[getErrorMessage])

	const logErrorsOnly, deviceAllocator, defaultMemory = 3, 0, 0
	if err := r.call(createEnv, logErrorsOnly, uintptr(cString("hearth")), uintptr(unsafe.Pointer(&r.env))); err != nil {
		return nil, err
	}
	if err := r.call(disableTelemetryEvents, r.env); err != nil {
		return nil, err
	}
	return r, r.call(createCPUMemoryInfo, deviceAllocator, defaultMemory, uintptr(unsafe.Pointer(&r.memory)))
}

// call runs a function that returns a status. Convert pointers in the call itself, which keeps them alive and still.
//
//go:uintptrescapes
func (r *Runtime) call(f function, args ...uintptr) error {
	status, _, _ := purego.SyscallN(r.api[f], args...)
	if status == 0 {
		return nil
	}
	defer r.release(releaseStatus, status)
	return errors.New(r.errorMessage(status))
}

func (r *Runtime) release(f function, handle uintptr) { _, _, _ = purego.SyscallN(r.api[f], handle) }

func cString(text string) unsafe.Pointer { return unsafe.Pointer(&append([]byte(text), 0)[0]) }
