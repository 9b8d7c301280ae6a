package viewer_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/newgrf-go/newgrf/internal/demo"
)

// visit opens an address of a server of its own, and waits for the picture.
func (p tab) visit(h http.Handler, query string) {
	p.Helper()
	server := httptest.NewServer(h)
	p.Cleanup(server.Close)
	p.do(chromedp.Navigate(server.URL + "?" + query))
	p.await(picture + ` !== ""`)
}

// visitDemo returns the path of the set, for a test to rebuild.
func (p tab) visitDemo(query string) string {
	p.Helper()
	v, path := watchDemo(p.T)
	p.visit(v, query)
	return path
}

func (p tab) visitTrials(query string) (path string, data []byte) {
	p.Helper()
	folder := p.TempDir()
	check(p.T, os.CopyFS(folder, os.DirFS("testdata")))
	path = filepath.Join(folder, "trials.grf")
	data, err := os.ReadFile(path)
	check(p.T, err)
	p.visit(watch(p.T, path), query)
	return path, data
}

func (p tab) click(selector string) {
	p.Helper()
	p.await(`!!document.querySelector(%q)`, selector)
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// choose sets a field as a user does.
func (p tab) choose(selector, value string) {
	p.Helper()
	p.value(fmt.Sprintf(`{
		const field = document.querySelector(%q);
		field.value = %q;
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
	}; ""`, selector, value))
}

func (p tab) awaitValue(selector, value string) {
	p.Helper()
	p.await(`document.querySelector(%q).value === %q`, selector, value)
}

const looksShown = `#looks[aria-busy=false] button`

// clickLook chooses the first look with some words, and waits until it alone is marked.
func (p tab) clickLook(words string) {
	p.Helper()
	p.await(`!!(window.look = [...document.querySelectorAll(%q)].find(look => look.textContent.includes(%q)))`, looksShown, words)
	p.value(`look.click(), ""`)
	p.await(`[...document.querySelectorAll("#looks [aria-current=true]")].map(one => one.name).join() === look.name`)
}

func (p tab) search(text string) {
	p.Helper()
	p.choose("#search", text)
}

// TestPage shares one browser among its cases, since starting one takes longer than any of them.
func TestPage(t *testing.T) {
	t.Parallel()
	browser := openTab(t)
	browser.do(chromedp.Navigate("about:blank"))
	for _, test := range []struct {
		name string
		run  func(tab)
	}{
		{"each look is shown and marked alone", eachLookIsMarkedAlone},
		{"the last action wins", lastActionWins},
		{"buttons stay put", buttonsStayPut},
		{"what the sets lack is left out", lackIsLeftOut},
		{"a renamed vehicle is followed", renamingIsFollowed},
		{"sets of one name have their own parameters", namesakesAreToldApart},
		{"search ranks names and ignores accents", searchRanks},
		{"vehicles keep their random bits", bitsAreKept},
		{"each click is a step", eachClickIsAStep},
		{"a train is in reach and not lost", trainIsNotLost},
		{"a rebuild keeps the place among looks", placeIsKept},
		{"a search that is left is cancelled", searchIsCancelled},
		{"a set in a subfolder is seen", subfolderIsWatched},
		{"a set that disables itself says so first", causeComesFirst},
		{"the page fits its window", pageFits},
		{"unnamed parameters have controls", unnamedParameters},
		{"sprites are lined up", liningUp},
		{"tiles are shown", tilesAreShown},
		{"names and liveries are the author's", authorsNames},
		{"a released address opens", releasedAddressOpens},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(tab{t, browser.ctx}) })
	}
}

func eachLookIsMarkedAlone(p tab) {
	p.visitTrials("consist=Painted")
	p.clickLook("colour purple")
	purple := p.value(picture)
	p.clickLook("other than")
	p.await("%s !== %q", picture, purple)
	p.visitTrials("consist=Fallback")
	p.clickLook("1960")
	p.awaitText("#explanation", "the game's own look")
}

func lastActionWins(p tab) {
	p.visitDemo("consist=Hopper")
	p.clickLook("grain, at least 66%")
	p.awaitValue("[name=cargo]", "GRAI")
	p.await(`document.querySelector("[name=load]").value >= 66`)
	p.choose("[name=cargo]", "COAL")
	p.choose("[name=load]", "0")
	p.awaitText("#explanation", "holding 0 of 30 COAL")
}

func buttonsStayPut(p tab) {
	p.visitDemo("consist=Hopper")
	const more = `document.querySelector('[title="One more Hopper"]')`
	var x, y float64
	_, err := fmt.Sscan(p.value(`(box => [box.x + 5, box.y + 5].join(" "))(`+more+`.getBoundingClientRect())`), &x, &y)
	check(p.T, err)
	for count := 2; count <= 11; count++ {
		p.do(chromedp.MouseClickXY(x, y))
		p.awaitState("consist", fmt.Sprintf("%dx Hopper", count))
	}
	p.await("document.activeElement === " + more)
}

func lackIsLeftOut(p tab) {
	path := p.visitDemo("consist=Hopper&cargo=COAL&param=Coach+livery%3DTeak")
	p.choose("[name=climate]", "tropic")
	p.awaitText("#problem .dropped", "Left out the cargo")
	p.awaitValue("[name=cargo]", "")
	replace(p.T, path, bytes.ReplaceAll(demo.GRF, []byte("Coach livery"), []byte("Paint scheme")))
	p.awaitText("#problem .dropped", "Left out Coach livery=Teak")
	p.await(`!document.body.classList.contains("failed")`)
	p.click("[name=forget]")
	p.await(`document.getElementById("problem").hidden && location.search === "?consist=Hopper&climate=tropic"`)
}

func renamingIsFollowed(p tab) {
	path := p.visitDemo("consist=Loco,2x+Tanker:50%25")
	replace(p.T, path, bytes.ReplaceAll(demo.GRF, []byte("Tanker"), []byte("Bowser")))
	p.awaitState("consist", "Loco, 2x Bowser:50%")
	p.awaitText("#news", "Tanker is now called Bowser")
	p.visit(watch(p.T, path), "consist=Loco,Tanker")
	p.awaitText("#problem", "the game's own Oil Tanker")
}

func namesakesAreToldApart(p tab) {
	top := p.TempDir()
	for folder, grfid := range map[string]string{"a": "NGDM", "b": "NGD2"} {
		check(p.T, os.Mkdir(filepath.Join(top, folder), 0o777))
		replace(p.T, filepath.Join(top, folder, "set.grf"), bytes.ReplaceAll(demo.GRF, []byte("NGDM"), []byte(grfid)))
	}
	p.visit(watch(p.T, filepath.Join(top, "a", "set.grf"), filepath.Join(top, "b", "set.grf")), "")
	p.choose(`[name*="b/set.grf"]`, "Teak")
	p.awaitState("param", "b/set.grf:Coach livery=Teak")
	p.await(`[...document.querySelectorAll("#parameters select")].map(one => one.value === "Teak").join() === "false,true"`)
	p.await(`[...document.querySelectorAll(".number")].every(one => /^#\d+$/.test(one.textContent))`)
	p.awaitText("#explanation .source", "set.grf")
}

func searchRanks(p tab) {
	p.visitTrials("")
	p.do(chromedp.SendKeys(chromedp.CSS("#search"), "mail car"+kb.Enter))
	p.awaitState("consist", "Mail Car")
	p.awaitText("#things", "Box Car")
	p.search("bussing")
	p.awaitText("#things li", "Büssing")
}

func bitsAreKept(p tab) {
	p.visitTrials("consist=Painted,Mail+Car,Box+Car&position=2")
	const sprite = `document.querySelector("#offsets li").textContent`
	before := p.value(sprite)
	for _, button := range []string{"Move Box Car forward", "One Painted fewer"} {
		p.redraw(chromedp.Click(chromedp.CSS(fmt.Sprintf("[title=%q]", button))))
		p.choose("#part", p.value(`[...document.getElementById("part").options].find(part => part.text.includes("Box")).value`))
		p.await("%s === %q", sprite, before)
	}
}

func eachClickIsAStep(p tab) {
	p.visitDemo("consist=Hopper")
	for _, selector := range []string{"#first [value=red]", "#first [value=white]", "#compass [name=N]", "#compass [name=E]"} {
		p.redraw(chromedp.Click(chromedp.CSS(selector)))
	}
	for _, want := range []string{"white%2Cyellow&direction=N", "white%2Cyellow", "red%2Cyellow"} {
		p.value(`history.back(), ""`)
		p.await(`location.search.endsWith(%q)`, want)
	}
	p.do(chromedp.SendKeys(chromedp.CSS("[name=year]"), kb.ArrowUp))
	p.awaitState("year", "1921")
	p.value(`history.back(), ""`)
	p.awaitValue("[name=year]", "1920")
}

func trainIsNotLost(p tab) {
	train := "Loco" + strings.Repeat(",Hopper,Coach,Timber Wagon,Tanker", 4)
	p.visitDemo("consist=" + train)
	p.await(`(list => list.children.length === 17 && list.scrollHeight <= list.clientHeight)(document.getElementById("entries"))`)
	p.click("#things li:nth-child(3) .name")
	p.awaitText("#news", "Undo")
	p.click("#undo")
	p.awaitState("consist", train)

	p.visitTrials("consist=Büssing")
	p.do(chromedp.SendKeys(chromedp.CSS("#search"), "bus"), chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierShift)))
	p.awaitText("#news", "Nothing was added")
	p.awaitState("consist", "Büssing")
}

func placeIsKept(p tab) {
	path, data := p.visitTrials("consist=Dated")
	p.click("[name=more]")
	p.await(`document.querySelectorAll(%q).length > 100`, looksShown)
	const panel = `document.querySelector("#looks-panel .scrolls")`
	p.value(panel + `.scrollTop = 5500, window.old = document.querySelector("#looks button"), ""`)
	replace(p.T, path, data)
	p.await(`!old.isConnected && document.querySelectorAll(%q).length > 100 && %s.scrollTop === 5500`, looksShown, panel)
}

func searchIsCancelled(p tab) {
	v, _ := watchDemo(p.T)
	begun, left := make(chan struct{}), make(chan struct{})
	var first sync.Once
	p.visit(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/looks" {
			first.Do(func() {
				close(begun)
				<-r.Context().Done()
				close(left)
			})
		}
		v.ServeHTTP(w, r)
	}), "consist=Coach")
	<-begun
	p.choose("[name=consist]", "Hopper")
	p.awaitText("#looks[aria-busy=false]", "grain")
	<-left
}

func subfolderIsWatched(p tab) {
	top := p.TempDir()
	check(p.T, os.Mkdir(filepath.Join(top, "more"), 0o777))
	replace(p.T, filepath.Join(top, "set.grf"), demo.GRF)
	p.visit(watch(p.T, top), "")
	data, err := os.ReadFile("testdata/trials.grf")
	check(p.T, err)
	replace(p.T, filepath.Join(top, "more", "trials.grf"), data)
	p.awaitText("#title", "Trials")
}

func causeComesFirst(p tab) {
	path, data := p.visitTrials("consist=Painted")
	replace(p.T, path, bytes.ReplaceAll(data, []byte{0x78, 0x56, 0x34, 0x12}, []byte{1, 0, 0, 0}))
	p.awaitText("#problem p:first-child", "This build is not to be used")
	p.await(`document.body.classList.contains("inactive")`)
	replace(p.T, path, data)
	p.await(`document.getElementById("problem").hidden && location.search === "?consist=Painted"`)
}

func pageFits(p tab) {
	p.visitDemo("consist=Swift,6x+Coach")
	p.await(`document.querySelector("#compass [name=W] img").naturalWidth < 100`)
	p.awaitText("[name=zoom] option", "2×")
	p.do(chromedp.EmulateViewport(390, 750))
	defer p.do(chromedp.EmulateViewport(1400, 900))
	p.awaitText("[name=zoom] option", "1×")
	p.value(`document.getElementById("reset").scrollIntoView(), ""`)
	p.await(`scrollY > 0 && document.getElementById("picture").getBoundingClientRect().top >= 0 && document.documentElement.scrollWidth <= 390`)
}

func unnamedParameters(p tab) {
	p.visitTrials("consist=Mail+Car")
	p.await(`[...document.querySelectorAll("#parameters label")].map(label => label.textContent).join() === "Parameter 0,Parameter 2"`)
	p.choose("#parameters input", "1")
	p.awaitText("#offsets", "red")
}

func liningUp(p tab) {
	p.visitTrials("consist=Painted,2x+Mail+Car")
	for _, track := range []string{"straight", "left", "right"} {
		before := p.value(picture)
		p.choose("[name=track]", track)
		p.await("%s !== %q", picture, before)
	}
	p.click("[name=boxes]")
	p.await(`document.getElementById("boxes").getAttribute("d").split("M").length === 3 * 12 + 1`)
	unmoved := p.value(picture)
	p.redraw(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowUp))
	p.awaitText("#offsets", "-8, -4 → -6, -5 (+2, -1)")
	p.click("#unnudge")
	p.await("%s === %q", picture, unmoved)
}

func tilesAreShown(p tab) {
	p.visitDemo("")
	p.redraw(chromedp.SendKeys(chromedp.CSS("#search"), "house 0 cottage"+kb.Enter))
	p.await(`new URLSearchParams(location.search).get("tile").startsWith("house 0")`)
	finished := p.value(picture)
	p.clickLook("stage")
	p.await("%s !== %q", picture, finished)
	p.click("#looks[aria-busy=false] li:last-child button")
	p.awaitText("#explanation", "a spritelayout")
	p.await(`!!document.querySelector("#looks li:last-child [aria-current=true]")`)
	p.search("hopper")
	p.redraw(chromedp.Click(chromedp.CSS("#things .name")))
	p.await(`!location.search.includes("tile=")`)
}

func authorsNames(p tab) {
	path, data := p.visitTrials("consist=Liveried")
	p.awaitText("#explanation", "switch by_subtype (trials.nml:")
	p.awaitText("#looks", "red")
	p.awaitText("#livery", "Night")
	p.choose("#livery", "1")
	p.awaitText("#explanation .outcome", "spriteset red (trials.nml:12), s.png at 20,0 16×8")

	source := strings.TrimSuffix(path, "grf") + "nml"
	text, err := os.ReadFile(source)
	check(p.T, err)
	replace(p.T, source, append([]byte("\n"), text...))
	replace(p.T, path, data)
	p.awaitText("#explanation .outcome", "spriteset red (trials.nml:13)")
}

func releasedAddressOpens(p tab) {
	const address = "consist=Swift%2C+2x+Coach&position=last&zoom=2&climate=arctic&param=Coach+livery%3DTeak&colours=red%2Cwhite&direction=NE&load=40&loading=true&year=1970&seed=8"
	p.visitDemo(address)
	for selector, want := range map[string]string{
		"#part": "2", "[name=zoom]": "2", "[name=climate]": "arctic", "#parameters select": "Teak", "#first :checked": "red",
		"#second :checked": "white", "[name=load]": "40", "[name=year]": "1970", "[name=seed]": "8", "[name=track]": "",
	} {
		p.awaitValue(selector, want)
	}
	p.await(`location.search === %q && document.querySelector("#compass [aria-pressed=true]").name === "NE"`, "?"+address)
}
