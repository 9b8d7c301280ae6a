package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/cmd/newgrf/internal/roster"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/sheet"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
)

func init() { register(rosterCommand) }

func rosterCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "roster [SET...]",
		Short: "Write a web page of a set's things, with pictures, liveries and statistics",
		Long: `Write a static site: index.html, roster.json with the same facts, and their
pictures. It needs no server. It replaces an earlier roster in the folder, and
no other file.`,
		Example: `  newgrf roster trains.grf -o site
  newgrf roster trains.grf -o site/de --lang de --colours red,white`,
		RunE: f.roster,
	}
	cmd.Flags().StringVarP(&f.output, "output", "o", "roster", "`folder` to write to")
	f.addTo(cmd, "colours", "seed")
	f.offerTiles(cmd)
	f.draw.addTo(cmd, &f.loadFlags, pixel.Zoom2x)
	f.leaveBaseOut()
	return cmd
}

// rosterMaker fills a site with the things of some sets.
type rosterMaker struct {
	set    *grf.Set
	studio *sheet.Studio
	folder *roster.Folder
	site   roster.Site
	// drawn is called after each thing.
	drawn func()
}

func (f *renderFlags) roster(cmd *cobra.Command, paths []string) error {
	if err := checkFolder(f.output); err != nil {
		return err
	}
	set, err := f.load(cmd, paths)
	if err != nil {
		return err
	}
	defer set.Close()
	options, err := f.sheetOptions(set)
	if err != nil {
		return err
	}
	total := len(options.Types) + len(options.TileTypes)
	if total == 0 {
		return nothingToShow(set)
	}
	folder, err := roster.Create(f.output)
	if err != nil {
		return err
	}
	defer folder.Discard()
	r, bar := render.New(standin.Source(set), f.draw.options), newProgress(cmd)
	m := &rosterMaker{set: set, studio: sheet.NewStudio(set.Catalog, r, options), folder: folder}
	m.drawn = func() { bar.report("drawing", len(m.site.Things), total) }
	err = m.fill(options, f.shownYear())
	bar.clear()
	if _, tooLarge := errors.AsType[*limits.Error](err); tooLarge {
		return fmt.Errorf("%s: %w; choose other things or a smaller --zoom", fileNames(set), err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", fileNames(set), err)
	}
	if err := uninterrupted(func() error { return folder.Finish(&m.site) }); err != nil {
		return err
	}
	warnAllOf(cmd, "things", r.Problems())
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", safe(f.output), f.subtitle(0, total, options))
	return err
}

func (m *rosterMaker) fill(options sheet.Options, year int) error {
	m.site.Title = sheetTitle(m.set)
	for _, record := range m.set.GRFs {
		m.site.Sets = append(m.site.Sets, roster.Set{
			Name: title(record), GRFID: record.GRFID.Hex(), Version: record.Version, Description: record.Description, URL: record.URL,
		})
	}
	vehicles, err := listVehicles(m.set.Catalog, options.Types, "", year)
	if err != nil {
		return err
	}
	if err := m.addVehicles(vehicles); err != nil {
		return err
	}
	tiles, err := listTiles(m.set.Tiles, options.TileTypes, "", year)
	if err != nil {
		return err
	}
	return m.addTiles(tiles)
}

func (m *rosterMaker) addVehicles(vehicles []listedVehicle) error {
	entries, sections := map[resolve.VehicleTypeID]*roster.Entry{}, map[resolve.VehicleTypeID]string{}
	for _, v := range vehicles {
		portrait, err := m.studio.Vehicle(v.id)
		if err != nil {
			return err
		}
		e := &roster.Entry{Name: v.Name, Description: portrait.Description, Pictures: m.store(portrait)}
		e.Summary, e.Facts = v.describe(m.set.Catalog)
		entries[v.id], sections[v.id] = e, portrait.Section
		m.site.Things = append(m.site.Things, struct {
			listedVehicle
			Description string `json:"description,omitempty"`
			roster.Pictures
		}{v, e.Description, e.Pictures})
		m.drawn()
	}
	// The first of a family stands for it, since its heading may not be on sale.
	firsts := map[resolve.VehicleTypeID]*roster.Entry{}
	for _, v := range inPurchaseOrder(m.set.Catalog, vehicles) {
		family := familyOf(m.set.Catalog, v.id)
		if first := firsts[family]; first != nil {
			first.Variants = append(first.Variants, entries[v.id])
			continue
		}
		firsts[family] = entries[v.id]
		m.site.Add(sections[v.id], entries[v.id])
	}
	for _, first := range firsts {
		if len(first.Variants) > 0 {
			first.Summary += " · " + count(len(first.Variants), "variant")
		}
	}
	return nil
}

func (m *rosterMaker) addTiles(tiles []listedTile) error {
	for _, t := range tiles {
		portrait, err := m.studio.Tile(t.id)
		if err != nil {
			return err
		}
		e := &roster.Entry{Name: t.Name, Description: t.Description, Pictures: m.store(portrait)}
		e.Summary, e.Facts = t.describe(m.set.Catalog)
		m.site.Add(portrait.Section, e)
		m.site.Things = append(m.site.Things, struct {
			listedTile
			roster.Pictures
		}{t, e.Pictures})
		m.drawn()
	}
	return nil
}

func (m *rosterMaker) store(portrait sheet.Portrait) roster.Pictures {
	storeAll := func(pictures []sheet.Picture) []roster.Picture {
		stored := []roster.Picture{}
		for _, p := range pictures {
			if picture := m.folder.Add(p.Caption, p.Image); picture != nil {
				stored = append(stored, *picture)
			}
		}
		return stored
	}
	return roster.Pictures{Thumbnail: m.folder.Add("", portrait.Thumbnail), Views: storeAll(portrait.Views), Liveries: storeAll(portrait.Liveries)}
}
