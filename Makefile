# Each target covers every module in go.work, and first installs any missing system package.

STATICCHECK_VERSION := v0.8.2
STATICCHECK := bin/staticcheck-$(STATICCHECK_VERSION)/staticcheck

# Every module but these two is a library, whose root package must be pure Go.
LIBRARIES = $(filter-out %/app %/gpu,$(shell go list -m))

.PHONY: build run test lint bench setup

build: setup
	go build -o bin/sconce ./app/cmd/sconce

# Only on Linux can there be no display.
run: build
ifeq ($(shell uname)$(DISPLAY)$(WAYLAND_DISPLAY),Linux)
	@mkdir -p out
	bin/sconce render demo:atrium -o out/demo.png
	@echo "There is no display, so the picture is in $$PWD/out/demo.png"
else
	bin/sconce view
endif

test:
	@tools/setup.sh test
	CGO_ENABLED=0 go build $(LIBRARIES)
	go test work
	go test -race ./framebuf/...

lint: setup $(STATICCHECK)
	@unformatted=$$(go list -m -f '{{.Dir}}' | tr '\n' '\0' | xargs -0 gofmt -l) && \
		if [ -n "$$unformatted" ]; then printf 'These files need gofmt:\n%s\n' "$$unformatted" >&2; exit 1; fi
	go build work
	go vet work
	go build -tags headless work
	go vet -tags headless work
	$(STATICCHECK) work

# Races the peers. It takes SIZE, SCENES, PEERS, BUNDLE and a built SCONCE: see tools/peers/README.md.
bench: $(if $(SCONCE),,build)
	tools/peers/race.sh "$(or $(SCONCE),bin/sconce)" out/bench

setup:
	@tools/setup.sh

$(STATICCHECK): | setup
	GOBIN="$$PWD/$(@D)" go install honnef.co/go/tools/cmd/staticcheck@$(STATICCHECK_VERSION)
