package web

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var shots = flag.String("shots", "", "save screenshots of the pages in this `folder`")

// patience is how long a page may take over one step. Only a failure waits it out.
const patience = time.Minute

// unseen are features that no test needs. The browser's own toolbar is a web page too,
// and would be drawn for each new window.
const unseen = "Translate,BlinkGenPropertyTrees,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup," +
	"PreloadTopChromeWebUI,SpareRendererForSitePerProcess"

// chromium is started by the first test that needs it, and shared. Those tests do not
// run in parallel: a new window can take the pointer from one in which a button is down.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

func browser(t *testing.T) context.Context {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	i := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if i < 0 {
		t.Skip("Chromium is not on PATH: install it to test the pages")
	}
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[i]), chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("disable-features", unseen), chromedp.Flag("disable-audio-output", true))
		allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
		chromium.ctx, _ = chromedp.NewContext(allocator)
		chromium.stop = func() { chromedp.Cancel(chromium.ctx); free() }
		chromium.err = chromedp.Do(chromium.ctx)
	})
	if chromium.err != nil {
		t.Fatal("starting Chromium:", chromium.err)
	}
	return chromium.ctx
}

// serve serves a handler on loopback, and returns its address.
func serve(t *testing.T, h http.Handler) string {
	l := must(Listen("127.0.0.1:0"))
	serveOn(t, l, h)
	return "http://" + l.Addr().String()
}

// page is a window of the browser. It is worked only by pointer and key events.
type page struct {
	t     *testing.T
	ctx   context.Context
	touch bool
}

// open shows an address on a desktop or, with touch, on a phone. An exception or
// a breach of the content security policy fails the test.
func open(t *testing.T, address string, touch bool) *page {
	ctx, cancel := chromedp.NewContext(browser(t), chromedp.WithNewWindow(true))
	p := &page{t, ctx, touch}
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "Content Security Policy")) {
				t.Errorf("the page reports: %s", m)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-done })
	p.resize(touch)
	p.do(chromedp.Navigate(address))
	return p
}

func (p *page) resize(phone bool) {
	if phone {
		p.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait))
	} else {
		p.do(chromedp.EmulateViewport(1280, 800))
	}
}

func run[T any](p *page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...))
}

func eval[T any](p *page, format string, args ...any) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

// until waits for an expression to be true.
func (p *page) until(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	met := eval[bool](p, `new Promise((done) => {
		const end = Date.now() + %d, look = () => (%s) ? done(true) : Date.now() > end ? done(false) : setTimeout(look, 5);
		look();
	})`, (patience / 2).Milliseconds(), condition)
	if !met {
		p.shoot("failed")
		p.t.Fatalf("never true: %s\nthe page says: %s", condition, p.text("#status")+" "+p.text("#notice"))
	}
}

func (p *page) shows(selector string) {
	p.t.Helper()
	p.until("document.querySelector(%q)", selector)
}

func (p *page) says(selector, text string) {
	p.t.Helper()
	p.until("document.querySelector(%q)?.textContent.includes(%q)", selector, text)
}

func (p *page) text(selector string) string {
	p.t.Helper()
	return eval[string](p, "document.querySelector(%q).innerText", selector)
}

func (p *page) count(selector string) int {
	p.t.Helper()
	return eval[int](p, "document.querySelectorAll(%q).length", selector)
}

// centre finds an element once it has stopped gliding.
func (p *page) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.shows(selector)
	at := eval[[2]float64](p, `(() => {
		document.querySelector('#stage')?.getAnimations({subtree: true}).forEach((glide) => glide.finish());
		const node = document.querySelector(%q);
		node.scrollIntoView({block: 'nearest'});
		const box = node.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, selector)
	return at[0], at[1]
}

// The phases of a finger or a mouse button.
const (
	down = iota
	along
	up
)

func (p *page) point(phase int, x, y float64) {
	p.t.Helper()
	if !p.touch {
		kind := [...]input.DispatchMouseEventType{chromedp.MousePressed, chromedp.MouseMoved, chromedp.MouseReleased}[phase]
		p.do(chromedp.MouseEvent(kind, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		return
	}
	touch := input.DispatchTouchEventParams{
		Type:        [...]input.DispatchTouchEventType{"touchStart", "touchMove", "touchEnd"}[phase],
		TouchPoints: []*input.TouchPoint{{X: x, Y: y}},
	}
	if phase == up {
		touch.TouchPoints = touch.TouchPoints[:0]
	}
	if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch); err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) tap(selector string) {
	p.t.Helper()
	x, y := p.centre(selector)
	p.point(down, x, y)
	p.point(up, x, y)
}

// shoot saves the page at both widths, if screenshots were asked for.
func (p *page) shoot(name string) {
	if *shots == "" {
		return
	}
	for _, phone := range []bool{!p.touch, p.touch} {
		p.resize(phone)
		eval[bool](p, "new Promise(requestAnimationFrame).then(() => document.getAnimations().forEach((a) => a.finish()) ?? true)")
		file := filepath.Join(*shots, name+map[bool]string{true: "-phone"}[phone]+".png")
		if err := os.WriteFile(file, run(p, chromedp.CaptureScreenshot()), 0o644); err != nil {
			p.t.Fatal(err)
		}
	}
}
