package onnx

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"
)

// The element types of ONNX.
const (
	typeFloat32 = 1
	typeInt64   = 7
)

// Session is a loaded model.
type Session struct {
	runtime *Runtime
	handle  uintptr
}

// Input is a named tensor. It shares the slice that it was made from.
type Input struct {
	name        string
	shape       []int64
	data        unsafe.Pointer
	bytes       uintptr
	elementType uintptr
}

// NewInput makes the input called name from values in row-major order.
func NewInput[T float32 | int64](name string, values []T, shape ...int64) Input {
	var element T
	input := Input{name, shape, unsafe.Pointer(unsafe.SliceData(values)), uintptr(len(values)) * unsafe.Sizeof(element), typeFloat32}
	if _, isInt := any(element).(int64); isInt {
		input.elementType = typeInt64
	}
	return input
}

// Output is a tensor that a model made.
type Output struct {
	Shape  []int64
	Values []float32
}

// Open loads the model at path, to run on that many threads.
func (r *Runtime) Open(path string, threads int) (*Session, error) {
	var options uintptr
	if err := r.call(createSessionOptions, uintptr(unsafe.Pointer(&options))); err != nil {
		return nil, err
	}
	defer r.release(releaseSessionOptions, options)
	err := errors.Join(
		r.call(setIntraOpNumThreads, options, uintptr(threads)),
		// A plan is kept for each shape of input, and nearly every input has another.
		r.call(disableMemPattern, options),
		// Threads that spin while they wait would take the cores from a running chat.
		r.call(addSessionConfigEntry, options, uintptr(cString("session.intra_op.allow_spinning")), uintptr(cString("0"))),
	)
	if err != nil {
		return nil, err
	}
	session := &Session{runtime: r}
	if err := r.call(createSession, r.env, uintptr(nativePath(path)), options, uintptr(unsafe.Pointer(&session.handle))); err != nil {
		return nil, err
	}
	return session, nil
}

// Close frees the model.
func (s *Session) Close() { s.runtime.release(releaseSession, s.handle) }

// Run gives the named outputs, which must hold float32.
func (s *Session) Run(inputs []Input, outputs ...string) ([]Output, error) {
	r := s.runtime
	var pinned runtime.Pinner
	defer pinned.Unpin()
	values := make([]uintptr, len(inputs)+len(outputs))
	defer func() {
		for _, value := range values {
			r.release(releaseValue, value)
		}
	}()
	names := make([]unsafe.Pointer, 0, len(values))
	for i, input := range inputs {
		pinned.Pin(input.data)
		names = append(names, cString(input.name))
		err := r.call(createTensorWithDataAsOrtValue, r.memory, uintptr(input.data), input.bytes,
			uintptr(unsafe.Pointer(unsafe.SliceData(input.shape))), uintptr(len(input.shape)), input.elementType, uintptr(unsafe.Pointer(&values[i])))
		if err != nil {
			return nil, err
		}
	}
	for _, name := range outputs {
		names = append(names, cString(name))
	}
	first := len(inputs)
	err := r.call(run, s.handle, 0, uintptr(unsafe.Pointer(&names[0])), uintptr(unsafe.Pointer(&values[0])), uintptr(first),
		uintptr(unsafe.Pointer(&names[first])), uintptr(len(outputs)), uintptr(unsafe.Pointer(&values[first])))
	if err != nil {
		return nil, err
	}
	results := make([]Output, len(outputs))
	for i := range results {
		if results[i], err = r.read(values[first+i]); err != nil {
			return nil, fmt.Errorf("output %s: %w", outputs[i], err)
		}
	}
	return results, nil
}

func (r *Runtime) read(value uintptr) (Output, error) {
	var info, dimensions uintptr
	var elementType int32
	var data *float32
	if err := r.call(getTensorTypeAndShape, value, uintptr(unsafe.Pointer(&info))); err != nil {
		return Output{}, err
	}
	defer r.release(releaseTensorTypeAndShapeInfo, info)
	err := errors.Join(
		r.call(getTensorElementType, info, uintptr(unsafe.Pointer(&elementType))),
		r.call(getDimensionsCount, info, uintptr(unsafe.Pointer(&dimensions))),
		r.call(getTensorMutableData, value, uintptr(unsafe.Pointer(&data))),
	)
	if err != nil {
		return Output{}, err
	}
	if elementType != typeFloat32 {
		return Output{}, fmt.Errorf("its element type is %d, not float32", elementType)
	}
	shape := make([]int64, dimensions)
	if err := r.call(getDimensions, info, uintptr(unsafe.Pointer(unsafe.SliceData(shape))), dimensions); err != nil {
		return Output{}, err
	}
	count := int64(1)
	for _, size := range shape {
		count *= size
	}
	return Output{Shape: shape, Values: slices.Clone(unsafe.Slice(data, count))}, nil
}
