package launch

func open(target string) error { return start(target, "open", target) }

func show(path string) error { return start(path, "open", "-R", path) }
