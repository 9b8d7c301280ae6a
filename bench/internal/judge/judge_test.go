package judge

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const recorded = `{"type":"game","date":719528,"grfs":[{"file":"a.grf","active":true,"params":[4294967295]}]}
{"type":"engine","engine":7,"grf":0,"enabled":true,"name":"\ue005Tank  engine","cargo":0,"refits":[],"purchase":[["0:5","cc:4"],["base:7000","none"]],"parts":[{"engine":7,"role":"engine","length":8}]}
{"type":"engine","engine":8,"grf":-1,"enabled":true,"cargo":3,"refits":[]}
{"type":"consist","vehicles":[{"engine":7,"layers":[["0:3","cc:1"]],"rotor":[],"built_in_rotor":[["base:3901","none"]],"reads":[[0,64,0,1]]},{"role":"shadow"}]}
{"type":"recolour","name":"base:804","map":"00"}
{"type":"sprite","name":"0:3","best_1x":[0,0,1,1,9],"best_4x":null}
{"type":"timing","vehicles":1,"ticks":256,"resolve_ns":80,"tick_ns":40,"changes":3}
`

const right = `{"active":[true]}
{"enabled":true,"name":"Tank engine","cargo":0,"purchase":[["0:5","cc:4"],["0:6","none"]],"parts":[{"engine":7,"role":"engine","length":8}]}
{"enabled":true,"name":"Any","cargo":3}
{"vehicles":[{"layers":[["0:3","cc:1"]],"built_in_rotor":[["base:3901","none"]]}]}
{}
{"best_1x":[0, 0, 1, 1, 9]}
{"resolve_ns":20,"tick_ns":4,"changes":3}
`

func parse(t *testing.T) *Trace {
	t.Helper()
	trace, err := Parse("t", []byte(recorded))
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

func TestQuestionsHoldNoAnswers(t *testing.T) {
	got, _ := io.ReadAll(parse(t).Questions())
	want := `{"date":719528,"grfs":[{"file":"a.grf","params":[4294967295]}],"type":"game"}
{"engine":7,"type":"engine"}
{"engine":8,"type":"engine"}
{"type":"consist","vehicles":[{"engine":7},{"role":"shadow"}]}
{"name":"base:804","type":"recolour"}
{"name":"0:3","type":"sprite"}
{"ticks":256,"type":"timing"}
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func wrongIn(t *testing.T, trace *Trace, answers string) (wrong []Category) {
	t.Helper()
	score, err := trace.Mark([]byte(answers))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range score.Wrong {
		wrong = append(wrong, m.Category)
	}
	return wrong
}

func TestMark(t *testing.T) {
	for _, test := range []struct {
		old, new string
		wrong    []Category
	}{
		{"", "", nil},
		{"[true]", "[false]", []Category{Active}},
		{`"enabled":true,`, "", []Category{Engines}},
		{"Tank", "Tender", []Category{Names}},
		{`"cargo":0,`, "", []Category{Refits}},
		{"cc:4", "cc:5", []Category{Purchase}},
		{`"length":8`, `"length":8,"flipped":true`, []Category{Parts}},
		{`"0:3"`, `"0:4"`, []Category{Sprites}},
		{"cc:1", "none", []Category{Recolours}},
		{`{"layers"`, `{"rotor":[["0:1","none"]],"layers"`, []Category{Sprites}},
		{`"cargo":3`, `"cargo":4`, []Category{Refits}},
		{"3901", "3902", []Category{BuiltIn}},
		{`"layers":[["0:3","cc:1"]],`, "", []Category{Sprites, Recolours}},
		{"1, 9]", "1, 8]", []Category{Pixels}},
		{`"changes":3`, `"changes":4`, []Category{Changes}},
	} {
		wrong := wrongIn(t, parse(t), strings.Replace(right, test.old, test.new, 1))
		if diff := cmp.Diff(test.wrong, wrong); diff != "" {
			t.Errorf("with %s for %s:\n%s", test.new, test.old, diff)
		}
	}
}

func TestMarkReportsCountsAndSpeed(t *testing.T) {
	trace := parse(t)
	score, err := trace.Mark([]byte(strings.Replace(right, `"0:3"`, `"0:4"`, 1)))
	if err != nil {
		t.Fatal(err)
	}
	want := []any{
		"active 1/1, sprites 1/2, recolours 1/1, built-in 1/1, purchase 1/1, engines 2/2, names 1/1, refits 2/2, parts 1/1, pixels 2/2, changes 1/1",
		"t:4: sprites: want [0:3], got [0:4]: position 0 reads [[0,64,0,1]]",
		Timing{80, 40}, Timing{20, 4},
	}
	if diff := cmp.Diff(want, []any{score.String(), score.Wrong[0].String(), trace.Timing(), score.Timing}); diff != "" {
		t.Error(diff)
	}
	if _, err := trace.Mark([]byte("{}\n")); err == nil {
		t.Error("one answer to seven questions was accepted")
	}
}
