package ini_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/ini"
)

func TestRead(t *testing.T) {
	file, err := ini.Read(strings.NewReader(`; a comment
[Files] ; another
base   = a;b#c.grf
# base = no.grf
"my = set.grf" = 1 2
"quoted" 3
bare
name = "two words"
base = second.grf
[unclosed
a=`))
	want := ini.File{
		"files":    {{3, "base", "a;b#c.grf"}, {5, "my = set.grf", "1 2"}, {6, "quoted", "3"}, {7, "bare", ""}, {8, "name", "two words"}, {9, "base", "second.grf"}},
		"unclosed": {{11, "a", ""}},
	}
	if diff := cmp.Diff(want, file); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	if got := file.Get("files", "BASE"); got.Line != 3 {
		t.Errorf("got %v, want the first", got)
	}
}
