# Each target covers every module in go.work, and first installs any missing system package.

STATICCHECK_VERSION := v0.8.2
STATICCHECK := bin/staticcheck-$(STATICCHECK_VERSION)/staticcheck

# Every module but these two is a library, whose root package must be pure Go.
LIBRARIES = $(filter-out %/app %/gpu,$(shell go list -m))

.PHONY: build run test lint setup

build: setup
	go build -o bin/sconce ./app/cmd/sconce

run: build
	@mkdir -p out
	bin/sconce render demo:materials -o out/demo.png
	@echo "The picture is in $$PWD/out/demo.png"

test: setup
	CGO_ENABLED=0 go build $(LIBRARIES)
	go test work

lint: setup $(STATICCHECK)
	@unformatted=$$(go list -m -f '{{.Dir}}' | tr '\n' '\0' | xargs -0 gofmt -l) && \
		if [ -n "$$unformatted" ]; then printf 'These files need gofmt:\n%s\n' "$$unformatted" >&2; exit 1; fi
	go build work
	go vet work
	$(STATICCHECK) work

setup:
	@tools/setup.sh

$(STATICCHECK): | setup
	GOBIN="$$PWD/$(@D)" go install honnef.co/go/tools/cmd/staticcheck@$(STATICCHECK_VERSION)
