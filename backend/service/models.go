package service

// Models installs, lists and runs the models on this machine.
type Models struct {
	base *base
	// searchInstalled is called when the embedding model has arrived.
	searchInstalled func()
}

func newModels(shared *base, searchInstalled func()) *Models {
	return &Models{base: shared, searchInstalled: searchInstalled}
}

// embeddingModel gives the folder that holds the embedding model's model.onnx and tokenizer.json, or "".
func (m *Models) embeddingModel() string { return "" }

func (m *Models) close() {}
