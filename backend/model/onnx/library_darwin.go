package onnx

const libraryName = "libonnxruntime.dylib"
