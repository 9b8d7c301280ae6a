package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() { register(listCommand) }

// listedVehicle is one element of "list --json".
type listedVehicle struct {
	id resolve.VehicleTypeID

	Kind    resolve.Kind    `json:"kind"`
	Number  uint16          `json:"number"`
	Name    string          `json:"name"`
	Year    int             `json:"year"`
	Cargoes []resolve.Label `json:"cargoes"`
	GRFID   string          `json:"grfid"`
	// Retired is a year, and nil for a model that is made for ever.
	Retired   *int    `json:"retired"`
	Life      uint8   `json:"life"`
	VariantOf *uint16 `json:"variant_of,omitempty"`

	Cost           resolve.Pounds      `json:"cost"`
	RunningCost    resolve.Pounds      `json:"running_cost"`
	Speed          resolve.KmPerHour   `json:"speed"`
	Power          resolve.Horsepower  `json:"power"`
	Weight         resolve.Tonnes      `json:"weight"`
	TractiveEffort resolve.Kilonewtons `json:"tractive_effort"`
	// Capacity is the first of the Capacities.
	Capacity   int              `json:"capacity"`
	Capacities []listedCapacity `json:"capacities"`
}

type listedCapacity struct {
	Cargo        resolve.Label `json:"cargo"`
	Units        int           `json:"units"`
	LoadingSpeed int           `json:"loading_speed"`
}

func listCommand() *cobra.Command {
	var (
		f      chooseFlags
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "list [SET...]",
		Short: "List the vehicles with their statistics and cargoes, and the tile types",
		Long: `List the vehicles that the sets define or change, and that can be bought in the
climate. The cargo that a vehicle is bought with comes first.

The figures are those of the game's purchase list under its default settings:
in the --year, or else in 1950 or when the vehicle appears, whichever is later.
With --cargo they include the refit.

Then list their types of track, stations, airports, industries, houses and objects.`,
		Example: `  newgrf list trains.grf
  newgrf list cargoes.tar trains.tar --cargo coal --json
  newgrf list buildings.grf -v houses --lang de`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			set, err := f.load(cmd, paths)
			if err != nil {
				return err
			}
			defer set.Close()
			ids, tileIDs, err := f.things(set)
			if err != nil {
				return err
			}
			if len(ids)+len(tileIDs) == 0 {
				if !slices.ContainsFunc(set.GRFs, isActive) {
					return nothingToShow(set)
				}
				warn(cmd, "%v", nothingToShow(set))
			}
			vehicles, err := listVehicles(set.Catalog, ids, f.typed["cargo"], f.shownYear())
			if err != nil {
				return err
			}
			tiles, err := listTiles(set.Tiles, tileIDs, f.typed["cargo"], f.shownYear())
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), appendAll(appendAll([]any{}, vehicles), tiles))
			}
			return printLists(cmd.OutOrStdout(), vehicles, tiles)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one array, with an element for each vehicle and tile type")
	f.addTo(cmd, "cargo")
	cmd.Flags().Lookup("cargo").Usage = "only vehicles that can carry this `cargo`, and industries and stations that deal in it"
	f.offerTiles(cmd)
	return cmd
}

func appendAll[T any](to []any, more []T) []any {
	for _, element := range more {
		to = append(to, element)
	}
	return to
}

// printLists prints a table of each. With nothing at all, that of vehicles has its headings.
func printLists(w io.Writer, vehicles []listedVehicle, tiles []listedTile) error {
	if len(vehicles) > 0 || len(tiles) == 0 {
		rows := [][]string{{"KIND", "NUMBER", "NAME", "YEAR", "COST", "RUNNING", "KM/H", "HP", "TONNES", "CAPACITY", "CARGOES"}}
		for _, v := range vehicles {
			rows = append(rows, v.row())
		}
		if err := printTable(w, rows); err != nil || len(tiles) == 0 {
			return err
		}
		fmt.Fprintln(w)
	}
	rows := [][]string{{"KIND", "NUMBER", "NAME", "CLASS", "YEAR", "SIZE", "VIEWS", "CARGOES"}}
	for _, t := range tiles {
		rows = append(rows, t.row())
	}
	return printTable(w, rows)
}

func (v *listedVehicle) row() []string {
	var capacities []string
	for _, c := range v.Capacities {
		capacities = append(capacities, fmt.Sprint(c.Units))
	}
	return []string{
		v.Kind.String(), fmt.Sprint(v.Number), v.Name, fmt.Sprint(v.Year),
		fmt.Sprint("£", v.Cost), fmt.Sprint("£", v.RunningCost), orDash(v.Speed), orDash(v.Power), orDash(v.Weight),
		cmp.Or(strings.Join(capacities, "+"), "-"), strings.Trim(fmt.Sprint(v.Cargoes), "[]"),
	}
}

func orDash[T ~int](figure T) string {
	if figure == 0 {
		return "-"
	}
	return fmt.Sprint(figure)
}

// listVehicles takes a year of 0 for none.
func listVehicles(catalog *resolve.Catalog, ids []resolve.VehicleTypeID, carrying string, year int) ([]listedVehicle, error) {
	var wanted resolve.CargoType
	if carrying != "" {
		var err error
		wanted, err = naming.Cargo(catalog, carrying)
		if err != nil {
			return nil, err
		}
	}
	world, vehicles := catalog.NewWorld(), []listedVehicle{}
	for _, id := range ids {
		if year != 0 {
			world.SetDate(resolve.DateOf(year, time.January, 1))
		} else {
			world.SetDate(max(resolve.DefaultDate, catalog.VehicleType(id).Introduced))
		}
		bought, err := world.Buy(id)
		if err != nil {
			return nil, err
		}
		cargoes := naming.Cargoes(catalog, bought.Front())
		if carrying != "" && !slices.Contains(cargoes, catalog.Cargo(wanted).Label) {
			continue
		}
		figures := world.TypeStatistics(id)
		if carrying != "" {
			// It fails only for a cargo that cannot be refitted for, such as an aircraft's mail.
			if refitted, err := world.RefittedStatistics(id, wanted); err == nil {
				figures = refitted
			}
		}
		vehicles = append(vehicles, newListedVehicle(catalog, id, cargoes, figures))
	}
	slices.SortStableFunc(vehicles, func(a, b listedVehicle) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Number, b.Number))
	})
	return vehicles, nil
}

func newListedVehicle(catalog *resolve.Catalog, id resolve.VehicleTypeID, cargoes []resolve.Label, s resolve.Statistics) listedVehicle {
	t := catalog.VehicleType(id)
	v := listedVehicle{
		id: id, Kind: t.Kind, Number: t.LocalID, Name: naming.Name(t), Year: t.Introduced.Year(), Cargoes: cargoes, GRFID: naming.Scope(t), Life: t.Life,
		Cost: s.Cost, RunningCost: s.RunningCost, Speed: s.Speed, Power: s.Power, Weight: s.Weight, TractiveEffort: s.TractiveEffort,
		Capacities: []listedCapacity{},
	}
	if t.Retired != 0 {
		v.Retired = new(t.Retired.Year())
	}
	if t.IsVariant {
		v.VariantOf = &catalog.VehicleType(t.VariantOf).LocalID
	}
	for _, c := range s.Capacities {
		v.Capacity = cmp.Or(v.Capacity, c.Units)
		v.Capacities = append(v.Capacities, listedCapacity{catalog.Cargo(c.Cargo).Label, c.Units, c.LoadingSpeed})
	}
	return v
}
