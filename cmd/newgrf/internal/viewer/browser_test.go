package viewer_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/newgrf-go/newgrf/internal/demo"
)

// tab is a page in a real browser.
type tab struct {
	*testing.T
	ctx context.Context
}

func openTab(t *testing.T) tab {
	path, err := exec.LookPath("chromium")
	if err != nil {
		path, err = exec.LookPath("chromium-browser")
	}
	if err != nil && os.Getenv("NEWGRF_NEED_CHROMIUM") != "" {
		t.Fatal("NEWGRF_NEED_CHROMIUM is set, but Chromium is not on the PATH")
	} else if err != nil {
		t.Skip("the viewer is not tested in a browser: Chromium is not on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1400, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // Chromium will not start as root with it
	ctx, cancel := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	t.Cleanup(func() {
		cancel()
		<-read
	})
	go func() {
		defer close(read)
		for m, err := range messages {
			// A question with no answer is logged by the network, and is no fault.
			if err == nil && m.Source != "network" {
				t.Errorf("the page logged %v", m)
			}
		}
	}()
	return tab{t, ctx}
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, time.Minute)
	defer cancel()
	check(p.T, chromedp.Do(ctx, steps...))
}

func (p tab) value(expression string) string {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](expression))
	check(p.T, err)
	return value
}

// await waits until the page is at rest and an expression holds.
func (p tab) await(format string, args ...any) {
	p.Helper()
	expression := fmt.Sprintf(format, args...)
	poll := chromedp.Poll[chromedp.Void](`document.body.ariaBusy === "false" && `+expression, chromedp.WithPollingInterval(20*time.Millisecond))
	if err := chromedp.Do(p.ctx, poll); err != nil {
		p.Fatalf("%s: %v\nat %s the page says:\n%s", expression, err, p.value("location.search"), p.value("document.body.innerText"))
	}
}

func (p tab) awaitText(selector, text string) {
	p.Helper()
	p.await(`document.querySelector(%q)?.textContent.includes(%q)`, selector, text)
}

func (p tab) awaitState(key, value string) {
	p.Helper()
	p.await(`new URLSearchParams(location.search).get(%q) === %q`, key, value)
}

const picture = `document.getElementById("picture").src`

// redraw does something, and waits for the picture to change.
func (p tab) redraw(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.value("window.before = " + picture)
	p.do(steps...)
	p.await(picture + " !== window.before")
}

func TestInBrowser(t *testing.T) {
	t.Parallel()
	p := openTab(t)
	v, path := watchDemo(t)
	server := httptest.NewServer(v)
	defer server.Close()
	p.do(chromedp.Navigate(server.URL))
	p.awaitState("consist", "Pioneer Steam Loco")

	t.Log("A train is built and turned by keyboard.")
	p.do(chromedp.KeyEvent("/" + kb.Backspace + "coal")) // chromedp types even a key that the page has taken
	p.awaitText("#found", "1 of 9 vehicles")
	p.redraw(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift)))
	p.awaitState("consist", "Pioneer Steam Loco, Hopper")
	p.awaitText("#explanation", "for COAL")
	p.redraw(chromedp.KeyEvent(kb.Escape + kb.Escape + "]"))
	p.awaitState("direction", "NW")
	p.redraw(chromedp.SendKeys(chromedp.CSS("[name=load]"), kb.End))
	p.awaitText("#explanation", "30 of 30")
	p.redraw(chromedp.SendKeys(chromedp.CSS("[name=cargo]"), "Iron"))
	p.awaitText("#explanation", "for IORE")

	t.Log("The mouse edits the consist, the colours and the parameters.")
	p.redraw(chromedp.Click(chromedp.CSS(`[title="One more Hopper"]`)))
	p.redraw(chromedp.Click(chromedp.CSS(`#first [value=red]`)))
	p.redraw(chromedp.Click(chromedp.CSS("#things li:nth-child(3) .couple")))
	p.awaitState("consist", "Pioneer Steam Loco, 2x Hopper, Coach")
	p.redraw(chromedp.SendKeys(chromedp.CSS("#parameters select"), "Teak"))
	p.awaitState("param", "Coach livery=Teak")

	t.Log("Choosing a look shows it.")
	const otherLook = "#looks[aria-busy=false] [aria-current=false]"
	p.awaitText("#looks[aria-busy=false]", "Swift Express")
	name := p.value(fmt.Sprintf("document.querySelector(%q).name", otherLook))
	p.redraw(chromedp.Click(chromedp.CSS(otherLook)))
	p.await(`document.querySelector("#looks [aria-current=true]")?.name === %q`, name)
	p.do(chromedp.SendKeys(chromedp.CSS("#looks-filter"), "zeppelin"))
	p.awaitText("#looks-count", "0 of ")

	t.Log("The address holds the state.")
	address, drawn := p.value("location.href"), p.value(picture)
	isAsBefore := fmt.Sprintf("location.href === %q && %s === %q", address, picture, drawn)
	p.do(chromedp.Reload())
	p.await("%s", isAsBefore)

	t.Log("A half-written file is reported, and the next build is shown in the same state.")
	check(t, os.WriteFile(path, demo.GRF[:len(demo.GRF)/2], 0o666))
	p.awaitText("#trouble", "set.grf")
	const markup = "<b>&</b>"
	replace(t, path, renamed(markup))
	p.awaitText("#things", markup)
	p.await(`document.getElementById("trouble").hidden && %s`, isAsBefore)

	t.Log("A name stays text.")
	p.redraw(chromedp.Click(chromedp.CSS("#things li:nth-child(5) .name")))
	p.awaitState("consist", markup)
	for _, place := range []string{"#entries", "#part", "#explanation"} {
		p.awaitText(place, markup)
	}
	p.await(`!document.querySelector("b")`)

	t.Log("Going back recovers the train.")
	replace(t, path, demo.GRF)
	p.awaitState("consist", "Timber Wagon")
	p.await(`!document.querySelector("b")`)
	p.value(`history.back(), ""`)
	p.await(`document.getElementById("problem").hidden && %s`, isAsBefore)
}

func TestListHoldsOnlyTheRowsInSight(t *testing.T) {
	t.Parallel()
	p := openTab(t)
	v, _ := watchDemo(t)
	server := httptest.NewServer(v)
	defer server.Close()
	p.do(chromedp.Navigate(server.URL + "?consist=Loco,Hopper"))
	p.await(`document.querySelector('[title="Flip Hopper"]') && !document.querySelector('[title="Flip Loco"]')`)

	const rows = `document.querySelectorAll("#things li")`
	p.value(`import("./list.js").then(list => list.showList(Array.from({length: 9000},
		(_, id) => ({id, name: "Van " + id, kind: "train", number: id, year: 1950, cargoes: ""})), "")), ""`)
	p.awaitText("#found", "9000 vehicles")
	p.value(`document.getElementById("things").scrollTop = 1e9, ""`)
	p.awaitText("#things li:last-child", "Van 8999")
	p.await(rows + ".length < 50")
	p.do(chromedp.SendKeys(chromedp.CSS("#search"), "van 4321"))
	p.await(rows + `.length === 1 && document.getElementById("search").getAttribute("aria-activedescendant") === "row-4321"`)
}
