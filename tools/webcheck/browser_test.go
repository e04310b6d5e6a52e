package webcheck

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	site, scratch = "../../out/web", "../../out/webcheck"
	// patience is for a busy machine that compiles shaders on its CPU.
	patience = 10 * time.Minute
)

var (
	browser context.Context
	server  *httptest.Server
)

func TestMain(m *testing.M) {
	// The site is in a folder, on a server that knows nothing of WebAssembly.
	routes := http.NewServeMux()
	routes.Handle("/a/folder/", http.StripPrefix("/a/folder/", http.FileServer(http.Dir(site))))
	routes.Handle("/check/", http.FileServer(http.Dir(scratch)))
	server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			w.Header().Set("Content-Type", "application/octet-stream")
		}
		routes.ServeHTTP(w, r)
	}))
	defer server.Close()

	// With fewer of the first five, compute works and screenshots are blank.
	options := []chromedp.ExecAllocatorOption{
		chromedp.Flag("headless", true), chromedp.Flag("enable-unsafe-webgpu", true), chromedp.Flag("enable-features", "Vulkan"),
		chromedp.Flag("use-vulkan", "swiftshader"), chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true), chromedp.Flag("disable-quic", true), chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.ExecPath("chromium"),
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	browser, stop = chromedp.NewContext(allocator)
	defer stop()
	if err := chromedp.Do(browser); err != nil {
		log.Fatalf("starting Chromium: %v", err)
	}
	m.Run()
}

// page is a tab. Its test fails if it asks another server for anything, throws, or has an error in its console.
type page struct {
	t   *testing.T
	ctx context.Context
}

// open runs a script, which may be empty, before those of the page.
func open(t *testing.T, path string, width, height int64, scale float64, script string) page {
	ctx, closeTab := chromedp.NewContext(browser)
	p := page{t, ctx}
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(scale)))
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Log("console:", message.Text)
			missing := strings.HasSuffix(message.URL, "/missing")
			assert.False(t, message.Type == chromedp.ConsoleException || message.Type == chromedp.ConsoleError && !missing, message.Text)
		}
	})
	listening.Go(func() {
		for request, err := range requests {
			if err != nil {
				return
			}
			address := request.Request.URL
			assert.True(t, strings.HasPrefix(address, server.URL+"/") || strings.HasPrefix(address, "data:"), "the page asks for %s", address)
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	send(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script + ";"})
	p.do(chromedp.Navigate(server.URL + path))
	return p
}

func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

func send[P, R any](p page, command cdp.Command[P, R], params P) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	require.NoError(p.t, err)
}

func evaluate[T any](p page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err)
	return value
}

// notice returns the words that cover the canvas once a run has ended.
func (p page) notice() string {
	return evaluate[string](p, `document.querySelector(".sconce-notice.over")?.innerText ?? ""`)
}

// until fails at once if the program has ended without it.
func (p page) until(what string, holds func() bool) {
	p.t.Helper()
	for start := time.Now(); ; time.Sleep(200 * time.Millisecond) {
		ended := p.notice()
		if holds() {
			return
		}
		if ended != "" || time.Since(start) > patience {
			p.t.Fatalf("waiting until %s: %s\n%s", what, ended, evaluate[string](p, `JSON.stringify(globalThis.outcome) ?? ""`))
		}
	}
}

func (p page) untilTrue(expression string) {
	p.t.Helper()
	p.until(expression, func() bool { return evaluate[bool](p, "!!("+expression+")") })
}

// outcome waits for what the checking program publishes.
func outcome[T any](p page) T {
	p.t.Helper()
	p.untilTrue("globalThis.outcome")
	return evaluate[T](p, "outcome")
}

func (p page) screenshot(name string) image.Image {
	p.t.Helper()
	file, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	require.NoError(p.t, err)
	return keep(p.t, name, file)
}

func keep(t *testing.T, name string, file []byte) image.Image {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(scratch, name+".png"), file, 0o666))
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	return picture
}
