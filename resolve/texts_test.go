package resolve_test

import (
	"fmt"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

func saying(texts ...string) *resolve.Environment {
	plain := resolve.PlainTexts{}
	for i, text := range texts {
		plain[resolve.FirstText+uint16(i)] = text
	}
	return &resolve.Environment{Texts: plain}
}

func TestRefusalGivesTheSetsReason(t *testing.T) {
	y := newYard(0)
	fussy := y.add(resolve.VehicleType{Environment: saying("", "Needs a\nbrake van ")}, onCallback(feature.CanAttach, cargoset.Answer(1), nil))
	wagon := y.add(resolve.VehicleType{Name: "Tanker", Wagon: true, Environment: saying("", "Not the wagon's to say")}, nil)
	f := y.fleet()
	refusal := refusalIn(train(f, fussy).CanAppend(train(f, wagon)))
	equal(t, "reason", "Needs a brake van", refusal.Reason)
	equal(t, "error", `the engine's set refuses vehicle type 1 ("Tanker"): Needs a brake van`, refusal.Error())
}

func TestRefitsByName(t *testing.T) {
	y := newYard(0)
	y.Cargoes[coal].Name = "Coal"
	liveries := &cargoset.Switch{
		Terms: []cargoset.Term{resolve.TermFor("cargo_subtype")},
		Cases: []cargoset.Case{is(0, cargoset.Answer(0)), is(1, cargoset.Answer(1))}, Default: cargoset.Answer(0x400),
	}
	hopper := y.add(resolve.VehicleType{Callbacks: resolve.AnswersSubtypeText, Environment: saying(" (Grey)", " (Rust)")}, onCallback(feature.SubtypeText, liveries, nil))
	v := train(y.fleet(), hopper).Front()
	var names []string
	for _, refit := range v.Refits() {
		if refit.Cargo == coal {
			equal(t, "refitting", nil, v.Refit(refit.Cargo, refit.Subtype))
			equal(t, "the vehicle's own", refit.SubtypeName, v.SubtypeName())
			names = append(names, refit.Name)
		}
	}
	equal(t, "names", []string{"Coal (Grey)", "Coal (Rust)"}, names)
}

// echo prints what it is asked for.
type echo struct{}

func (echo) Text(id uint16, stack []uint32) string { return fmt.Sprintf("%X %X", id, stack[0]) }

func TestNameCallbackByVersion(t *testing.T) {
	storesView := func(answer cargoset.Answer) cargoset.CargoSet {
		return &cargoset.Switch{
			Terms: []cargoset.Term{resolve.TermFor("extra_callback_info1"), cargoset.Constant(arith.Store, 0x100)},
			Cases: []cargoset.Case{is(0, answer)}, Default: answer,
		}
	}
	for version, want := range map[resolve.Version][2]string{
		resolve.Version13: {"plain", "plain"},
		resolve.Version14: {"D005 220", "plain"},
		resolve.Version15: {"D005 220", "220 0"},
	} {
		y := newYard(version)
		named := resolve.VehicleType{Name: "plain", Callbacks: resolve.AnswersName, Environment: &resolve.Environment{Texts: echo{}}}
		direct, inRegister := y.add(named, storesView(5)), y.add(named, storesView(0x40F))
		f := y.fleet()
		equal(t, fmt.Sprint(version), want, [2]string{f.TypeName(direct, resolve.InPurchase, 2), f.TypeName(inRegister, resolve.InPurchase, 2)})
	}
}
