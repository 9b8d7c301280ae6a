package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() { register(listCommand) }

// listedVehicle is one element of "list --json".
type listedVehicle struct {
	Kind    resolve.Kind    `json:"kind"`
	Number  uint16          `json:"number"`
	Name    string          `json:"name"`
	Year    int             `json:"year"`
	Cargoes []resolve.Label `json:"cargoes"`
	GRFID   string          `json:"grfid"`
}

func listCommand() *cobra.Command {
	var (
		f      chooseFlags
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "list [SET...]",
		Short: "List the vehicles with their kind, number, name and cargoes",
		Long: `List the vehicles that the sets define or change, and that can be bought in the
climate. The cargo that a vehicle is bought with comes first.`,
		Example: `  newgrf list trains.grf
  newgrf list cargoes.tar trains.tar --cargo coal --json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			set, err := f.load(cmd, paths)
			if err != nil {
				return err
			}
			defer set.Close()
			ids, err := f.vehicles(set)
			if err != nil {
				return err
			}
			if len(ids) == 0 {
				if !slices.ContainsFunc(set.GRFs, isActive) {
					return noVehicles(set)
				}
				warn(cmd, "%v", noVehicles(set))
			}
			vehicles, err := listVehicles(set.Catalog, ids, f.typed["cargo"])
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), vehicles)
			}
			rows := [][]string{{"KIND", "NUMBER", "NAME", "YEAR", "CARGOES"}}
			for _, v := range vehicles {
				rows = append(rows, []string{v.Kind.String(), fmt.Sprint(v.Number), v.Name, fmt.Sprint(v.Year), strings.Trim(fmt.Sprint(v.Cargoes), "[]")})
			}
			return printTable(cmd.OutOrStdout(), rows)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one array, with an element for each vehicle")
	f.addTo(cmd, "cargo")
	cmd.Flags().Lookup("cargo").Usage = "only vehicles that can carry this `cargo`"
	return cmd
}

func listVehicles(catalog *resolve.Catalog, ids []resolve.VehicleTypeID, carrying string) ([]listedVehicle, error) {
	var wanted resolve.Label
	if carrying != "" {
		cargo, err := naming.Cargo(catalog, carrying)
		if err != nil {
			return nil, err
		}
		wanted = catalog.Cargo(cargo).Label
	}
	world, vehicles := catalog.NewWorld(), []listedVehicle{}
	for _, id := range ids {
		bought, err := world.Buy(id)
		if err != nil {
			return nil, err
		}
		t, cargoes := catalog.VehicleType(id), naming.Cargoes(catalog, bought.Front())
		if wanted == "" || slices.Contains(cargoes, wanted) {
			vehicles = append(vehicles, listedVehicle{t.Kind, t.LocalID, naming.Name(t), t.Introduced.Year(), cargoes, naming.Scope(t)})
		}
	}
	slices.SortStableFunc(vehicles, func(a, b listedVehicle) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Number, b.Number))
	})
	return vehicles, nil
}
