package inspect_test

import (
	"context"
	"errors"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/demo"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/naming"
)

func TestACancelledSearchGivesNoPartAnswer(t *testing.T) {
	set, err := grf.Load(grf.Options{}, grf.Bytes("demo.grf", demo.GRF))
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	v, err := inspect.NewSurvey(set.Catalog).LooksUntil(ctx, naming.Own(set.Catalog)[0])
	if v != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v", v, err)
	}
}
