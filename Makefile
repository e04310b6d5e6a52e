# Each target covers every module in go.work, and first installs any missing system package.

STATICCHECK_VERSION := v0.8.2
STATICCHECK := bin/staticcheck-$(STATICCHECK_VERSION)/staticcheck
APIDIFF_VERSION := v0.0.0-20261121134650-e1094eeca1b5
APIDIFF := bin/apidiff-$(APIDIFF_VERSION)/apidiff

# Every module but these is a library, whose root package must be pure Go.
LIBRARIES = $(filter-out %/app %/examples %/gpu,$(shell go list -m))

# Where make test leaves each shader and pipeline that it made, for make webcheck.
RECORDING := out/shaders

.PHONY: build run test lint web webcheck bench gallery tidy apicheck release dist releasecheck exhaustcheck setup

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

# Go's test cache sees neither the driver nor the manual, hence -count=1.
test:
	@tools/setup.sh test
	CGO_ENABLED=0 go build $(LIBRARIES)
	@rm -rf $(RECORDING) && mkdir -p $(RECORDING)/partial && touch $(RECORDING)/began
	SCONCE_RECORD_SHADERS="$$PWD/$(RECORDING)/partial" go test -count=1 -timeout 20m work
	@mv $(RECORDING)/partial $(RECORDING)/tests
	go test -race ./framebuf/... ./gpu/parallel

lint: setup $(STATICCHECK)
	@unformatted=$$(go list -m -f '{{.Dir}}' | tr '\n' '\0' | xargs -0 gofmt -l tools/webcheck) && \
		if [ -n "$$unformatted" ]; then printf 'These files need gofmt:\n%s\n' "$$unformatted" >&2; exit 1; fi
	go build work
	go vet work
	go build -tags headless work
	go vet -tags headless,exhaust work
	$(STATICCHECK) -tags exhaust work
	tools/web/lint.sh $(STATICCHECK)
	cd tools/webcheck && export GOWORK=off && go vet . && ../../$(STATICCHECK) .

# These two are described in docs/web.md.
web: build
	@tools/web/site.sh out/web

webcheck: web
	@tools/setup.sh web
	tools/webcheck/run.sh $(RECORDING)

# Runs the engine out of memory, which takes Debian 12's CPU driver: see the tests.
exhaustcheck: setup
	go test -count=1 -tags exhaust -run 'Exhausted|LostDevice' ./app/engine

# Races the peers. It takes SIZE, SCENES, PEERS, BUNDLE and a built SCONCE: see tools/peers/README.md.
bench: $(if $(SCONCE),,build)
	tools/peers/race.sh "$(or $(SCONCE),bin/sconce)" out/bench

# Redoes the manual's pictures, or those in NAMES. It takes JOBS and a built SCONCE: see the script.
gallery: $(if $(SCONCE),,build)
	tools/gallery/gallery.sh docs/images $(NAMES)

# These five are described in docs/install.md.
tidy:
	tools/release/tidy.sh

apicheck: setup $(APIDIFF)
	@tools/release/apicheck.sh $(APIDIFF) "$(BASE)"

release:
	@tools/release/release.sh "$(VERSION)" "out/release/$(VERSION)"

dist: $(if $(GOOS),,setup)
	@tools/release/dist.sh out/dist

releasecheck: setup
	tools/release/check.sh

setup:
	@tools/setup.sh

$(STATICCHECK): | setup
	GOBIN="$$PWD/$(@D)" go install honnef.co/go/tools/cmd/staticcheck@$(STATICCHECK_VERSION)

$(APIDIFF):
	GOBIN="$$PWD/$(@D)" go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)
