package judge

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const recordedTiles = `{"type":"clock","date":719528}
{"type":"thing","thing":0,"answer":{"name":"\ue005Mast","class":"MAST","menu":[[{"op":"ground","sprite":"0:1"}]]},"reads":"Object 48=0"}
{"type":"build","building":0,"at":[3,4],"answer":{"changed":[{"at":[3,4],"random":7}]}}
{"type":"tick","dice":9,"answer":{"changed":[]}}
{"type":"tile","at":[3,4],"answer":{"draws":[{"op":"box","sprite":"base:992","size":[16,16,7]},{"op":"foundation","shift":[0,-8]},{"op":"ground","sprite":"0:1","at":[0,0,8]},{"op":"box","sprite":"0:2","recolour":"cc:4","at":[1,2,8],"size":[3,4,5]},{"op":"child","sprite":"0:3","shift":[6,7]}]}}
{"type":"tile","at":[5,5],"answer":{"draws":[{"op":"ground","sprite":"base:1420"}],"built_in":0}}
{"type":"report","offered":1,"built":1}
`

const rightTiles = `{}
{"answer":{"name":"Mast","class":"MAST","menu":[[{"op":"ground","sprite":"0:1"}]]}}
{"answer":{"changed":[{"random":7,"at":[3,4]}]}}
{"answer":{"changed":[]}}
{"answer":{"draws":[{"op":"box","sprite":"base:992","size":[16,16,7],"carries":true},{"op":"ground","sprite":"0:1","at":[0,0,8]},{"op":"box","sprite":"0:2","recolour":"cc:4","at":[1,2,8],"size":[3,4,5]},{"op":"child","sprite":"0:3","shift":[6,7]}]}}
{"answer":{"built_in":0}}
{}
`

func parseTiles(t *testing.T) *Trace {
	t.Helper()
	trace, err := Parse("t", []byte(recordedTiles))
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

func TestTileQuestionsHoldNoAnswers(t *testing.T) {
	got, _ := io.ReadAll(parseTiles(t).Questions())
	want := `{"date":719528,"type":"clock"}
{"thing":0,"type":"thing"}
{"at":[3,4],"building":0,"type":"build"}
{"dice":9,"type":"tick"}
{"at":[3,4],"type":"tile"}
{"at":[5,5],"type":"tile"}
{"type":"report"}
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestMarkTiles(t *testing.T) {
	for _, test := range []struct {
		old, new string
		wrong    []Category
	}{
		{"", "", nil},
		{"{}", `{"error":"no such date"}`, []Category{Errors}},
		{"Mast", "Pole", []Category{Names}},
		{`"class":"MAST",`, "", []Category{Things}},
		{`[[{"op":"ground","sprite":"0:1"}]]`, "[]", []Category{Menus}},
		{`"random":7`, `"random":8`, []Category{Builds}},
		{`{"answer":{"changed":[{"random":7,"at":[3,4]}]}}`, "{}", []Category{Builds}},
		{`"changed":[]`, `"changed":[{"at":[3,4]}]`, []Category{Animation}},
		{`,"carries":true`, "", []Category{Tiles}},
		{"[0,0,8]", "[0,0,0]", []Category{Tiles}},
		{`"at":[0,0,8]`, `"shift":[0,-8]`, nil}, // the same pixel
		{"cc:4", "cc:5", []Category{Tiles}},
		{"[3,4,5]", "[3,4,6]", []Category{Tiles}},
		{"[6,7]}", `[6,7],"transparent":true}`, []Category{Tiles}},
		{`,{"op":"child","sprite":"0:3","shift":[6,7]}`, "", []Category{Tiles}},
		{`{"draws"`, `{"built_in":3,"draws"`, []Category{Tiles}},
		{`"built_in":0`, "", []Category{Tiles}},
	} {
		wrong := wrongIn(t, parseTiles(t), strings.Replace(rightTiles, test.old, test.new, 1))
		if diff := cmp.Diff(test.wrong, wrong); diff != "" {
			t.Errorf("with %s for %s:\n%s", test.new, test.old, diff)
		}
	}
}

func TestMarkSaysWhichTilesItSkipped(t *testing.T) {
	score, err := parseTiles(t).Mark([]byte(rightTiles))
	if err != nil {
		t.Fatal(err)
	}
	want := "names 1/1, things 1/1, menus 1/1, builds 1/1, tiles 2/2, animation 1/1, sprites skipped on 1 built-in tiles"
	if diff := cmp.Diff(want, score.String()); diff != "" {
		t.Error(diff)
	}
}
