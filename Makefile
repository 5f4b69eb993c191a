# `make run` and `make test` are all that a new machine needs. docs/development.md describes the rest.
SHELL := bash
.SHELLFLAGS := -eo pipefail -c
.DELETE_ON_ERROR:

GOOS := $(shell go env GOOS)
BINARY := build/bin/hearth$(shell go env GOEXE)
TAGS := desktop,production,webkit2_41
LINT := build/cache/tools/golangci-lint
LINT_VERSION := v2.15.0
MODULES := frontend/node_modules/.package-lock.json
BINDINGS := frontend/wailsjs/go/models.ts
PAGE := frontend/dist/index.html

# The full tests use the smallest model that calls tools, from a cache of their own.
TEST_MODEL := smollm2-360m
TEST_CACHE := $(CURDIR)/build/cache/test-models
TEST_ENV := RAPID_SEED=$(or $(RAPID_SEED),1) HEARTH_TEST_BINARY="$(CURDIR)/$(BINARY)" HEARTH_TEST_CACHE="$(TEST_CACHE)"

BOUND_SOURCES := $(shell find app/desktop backend -name '*.go' -not -name '*_test.go')
PAGE_SOURCES := $(shell find frontend/src frontend/public -type f) $(wildcard frontend/*.html frontend/*.ts frontend/*.js frontend/*.json)

ifeq ($(GOOS),darwin)
# Wails's file dialogs use this framework without naming it.
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
endif

.PHONY: run build test test-full test-models bench lint windows system clean

run: build
	@$(BINARY) $(ARGS)

build: system $(PAGE)
	@go run ./build/onnxruntime -out build/bin/lib
	@go build -tags $(TAGS) -ldflags '-s -w' -o $(BINARY) .

test: build
	$(TEST_ENV) go test -tags $(TAGS) ./...
	npm --prefix frontend test

test-full: test-models
	@build/scripts/system-packages.sh tests
	@build/scripts/system-packages.sh office
	$(TEST_ENV) go test -tags $(TAGS),full -count=1 -p 1 -timeout 40m -v ./... | awk -f build/scripts/no-skips.awk

test-models: build
	HEARTH_HOME="$(TEST_CACHE)/home" HEARTH_CACHE="$(TEST_CACHE)" \
		$(BINARY) setup --yes --model $(TEST_MODEL) chat search

# It runs from beside the binary, to share its lib.
bench: test-models
	@build/scripts/system-packages.sh bench
	go build -o build/bin/bench ./build/bench
	HEARTH_CACHE="$(TEST_CACHE)" build/bin/bench -write docs/performance.md

lint: system $(LINT) $(PAGE)
	$(LINT) run --build-tags $(TAGS),full ./...
	GOOS=windows $(LINT) run --build-tags desktop,production ./...
	GOOS=darwin CGO_ENABLED=0 $(LINT) run --build-tags bindings ./backend/... ./build/bindings
	npm --prefix frontend run lint
	npm --prefix frontend run check

windows: $(PAGE)
	@go run ./build/onnxruntime -out build/bin/windows/lib -os windows -arch amd64
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go build -tags desktop,production -ldflags '-s -w' -o build/bin/windows/hearth.exe .

system:
	@build/scripts/system-packages.sh build

clean:
	rm -rf build/bin build/dist frontend/wailsjs frontend/dist/*

$(MODULES): frontend/package-lock.json
	npm --prefix frontend ci --no-audit --no-fund >&2

$(BINDINGS): $(BOUND_SOURCES)
	@CGO_ENABLED=0 go run -tags bindings ./build/bindings >&2

$(PAGE): $(MODULES) $(BINDINGS) $(PAGE_SOURCES)
	@npm --prefix frontend run --silent build >&2

$(LINT):
	GOBIN="$(CURDIR)/$(dir $(LINT))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
