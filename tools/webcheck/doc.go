// Package webcheck drives Chromium, on its CPU adapter, over what make webcheck has built in out/web and
// out/webcheck. It is a module of its own, outside go.work, so that no user of Sconce downloads chromedp.
// Screenshots are left in out/webcheck.
package webcheck
