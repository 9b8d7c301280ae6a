package feature_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/internal/feature"
)

func TestAPropertyIsFoundByItsNumberInEachFeature(t *testing.T) {
	var got []feature.Encoding
	for f := feature.Trains; f <= feature.Aircraft; f++ {
		e := f.Property(feature.PropCapacity.In(f))
		if e.Property != feature.PropCapacity {
			t.Errorf("feature %d: found %v", f, e.Property)
		}
		got = append(got, feature.Encoding{Number: e.Number, Form: e.Form})
	}
	want := []feature.Encoding{
		{Number: 0x14, Form: feature.OneByte}, {Number: 0x0F, Form: feature.OneByte},
		{Number: 0x0D, Form: feature.OneWord}, {Number: 0x0F, Form: feature.OneWord},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for _, e := range []feature.Encoding{feature.Trains.Property(0x01), feature.Trains.Property(0xFF), feature.Count.Property(0)} {
		if e.Form != feature.Unknown {
			t.Errorf("found %+v", e)
		}
	}
}
