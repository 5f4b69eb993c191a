package onnx

const libraryName = "libonnxruntime.so"
