package judge

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	recordedRun = `{"type":"engine","introduced":9,"variables":[[151,0]],"parts":[{"role":"engine","values":[0]}]}
{"type":"running","variables":[[76,0],[138,0],[151,0],[130,0]],"triggers":[{"event":2,"random":[5],"after":[1280]}],` +
		`"vehicles":[{"role":"engine","values":[61,1281,40,null],"rolled":7,"spacing":8,"anchors":[[1,2]],"in_depot":[14,0]}]}
`
	rightRun = `{"introduced":9,"parts":[{"role":"engine","values":[0]}]}
{"triggers":[{"after":[1280]}],"vehicles":[{"values":[61,1,0,null],"rolled":7,"spacing":8,"anchors":[[1,2]],"in_depot":[14,0]}]}
`
)

func TestRunningVehicles(t *testing.T) {
	trace, err := Parse("t", []byte(recordedRun))
	if err != nil {
		t.Fatal(err)
	}
	questions, _ := io.ReadAll(trace.Questions())
	want := `{"type":"engine","variables":[[151,0]]}
{"triggers":[{"event":2,"random":[5]}],"type":"running","variables":[[76,0],[138,0],[151,0],[130,0]],"vehicles":[{"role":"engine"}]}
`
	if diff := cmp.Diff(want, string(questions)); diff != "" {
		t.Error(diff)
	}
	for _, test := range []struct {
		old, new string
		wrong    []Category
	}{
		{"", "", nil},
		{":9", ":8", []Category{Dates}},
		{"[0]", "[1]", []Category{Defaults}},
		{"61,", "60,", []Category{Defaults}},
		{"null", "0", []Category{Defaults}},
		{"1280", "0", []Category{Triggers}},
		{":7", ":0", []Category{Motion}},
		{":8", ":7", []Category{Spacing}},
		{"[1,2]", "[1,3]", []Category{Anchors}},
		{"14,", "15,", []Category{Anchors}},
	} {
		score, err := trace.Mark([]byte(strings.Replace(rightRun, test.old, test.new, 1)))
		if err != nil {
			t.Fatal(err)
		}
		var wrong []Category
		for _, m := range score.Wrong {
			wrong = append(wrong, m.Category)
		}
		if diff := cmp.Diff(test.wrong, wrong); diff != "" {
			t.Errorf("with %s for %s:\n%s", test.new, test.old, diff)
		}
		if !strings.HasSuffix(score.String(), ", 1 values skipped") {
			t.Errorf("the tick counter of a running vehicle is not counted as skipped: %s", score)
		}
	}
}
