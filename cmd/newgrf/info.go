package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/newgrf-go/newgrf/grf/about"
)

func init() { register(infoCommand) }

// setInfo is one element of "info --json".
type setInfo struct {
	File        string          `json:"file"`
	GRFID       string          `json:"grfid"`
	Name        string          `json:"name"`
	Version     uint32          `json:"version"`
	Description string          `json:"description"`
	URL         string          `json:"url,omitzero"`
	Format      uint8           `json:"format"`
	Container   int             `json:"container"`
	Sprites     int             `json:"sprites"`
	Active      bool            `json:"active"`
	Problem     *problemInfo    `json:"problem,omitzero"`
	Params      []uint32        `json:"params"`
	Parameters  []parameterInfo `json:"parameters"`
	Messages    []messageInfo   `json:"messages"`
}

type problemInfo struct {
	Sprite int    `json:"sprite"`
	Reason string `json:"reason"`
	Advice string `json:"advice"`
}

type messageInfo struct {
	Sprite   int            `json:"sprite"`
	Severity about.Severity `json:"severity"`
	Text     string         `json:"text"`
}

type parameterInfo struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Value       uint32      `json:"value"`
	Default     uint32      `json:"default"`
	Min         uint32      `json:"min"`
	Max         uint32      `json:"max"`
	Switch      bool        `json:"switch"`
	Values      []valueInfo `json:"values,omitzero"`
}

type valueInfo struct {
	Number uint32 `json:"number"`
	Name   string `json:"name"`
}

func infoCommand() *cobra.Command {
	var (
		f      loadFlags
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "info [SET...]",
		Short: "Show each set's name, parameters and messages, and why it is inactive",
		Example: `  newgrf info trains.tar
  newgrf info --param "coach livery=teak"
  newgrf info ~/.config/openttd/openttd.cfg --json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			set, err := f.loadQuietly(cmd, paths)
			if err != nil {
				return err
			}
			defer set.Close()
			infos, texts := make([]setInfo, len(set.GRFs)), make([]string, len(set.GRFs))
			for i, record := range set.GRFs {
				infos[i], texts[i] = infoOf(record), describeSet(record)
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), infos)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), strings.Join(texts, "\n"))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one array, with an element for each set")
	f.addTo(cmd)
	return cmd
}

func infoOf(g *about.GRF) setInfo {
	info := setInfo{
		File: g.File, GRFID: g.GRFID.Hex(), Name: g.Name, Version: g.Version, Description: g.Description, URL: g.URL,
		Format: g.Format, Container: g.Container, Sprites: g.Sprites, Active: g.Active, Problem: (*problemInfo)(g.Problem),
		Params: append([]uint32{}, g.Params...), Parameters: []parameterInfo{}, Messages: []messageInfo{},
	}
	for _, p := range g.Parameters {
		entry := parameterInfo{p.Name, p.Description, p.Get(g.Params), p.Default, p.Min, p.Max, p.Switch, nil}
		for _, v := range p.Values {
			entry.Values = append(entry.Values, valueInfo(v))
		}
		info.Parameters = append(info.Parameters, entry)
	}
	for _, m := range g.Messages {
		info.Messages = append(info.Messages, messageInfo(m))
	}
	return info
}

func describeSet(g *about.GRF) string {
	var text strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-9s%s\n", name, safeLines(value, strings.Repeat(" ", 11)))
		}
	}
	fmt.Fprintln(&text, safe(title(g)))
	field("file", g.File)
	if id := g.GRFID; id.String() != id.Hex() {
		field("GRFID", fmt.Sprintf("%s (%s)", id.Hex(), id))
	} else {
		field("GRFID", id.Hex())
	}
	field("version", fmt.Sprint(g.Version))
	field("format", fmt.Sprintf("GRF version %d, container %d, %s", g.Format, g.Container, count(g.Sprites, "sprite")))
	field("about", g.Description)
	field("web", g.URL)
	if g.Active {
		field("status", "active")
	} else {
		field("status", fmt.Sprint("inactive: ", g.Problem))
	}
	for _, m := range g.Messages {
		field(m.Severity.String(), fmt.Sprintf("%s (sprite %d)", m.Text, m.Sprite))
	}
	field("params", strings.Trim(fmt.Sprint(g.Params), "[]"))
	for _, p := range g.Parameters {
		fmt.Fprintf(&text, "\n  %s = %s\n", safe(strings.TrimRight(p.Name, ": ")), safe(p.Format(p.Get(g.Params))))
		if p.Description != "" {
			fmt.Fprintf(&text, "    %s\n", safeLines(p.Description, "    "))
		}
		fmt.Fprintf(&text, "    Values: %s. Default: %s.\n", safe(choices(p)), safe(p.Format(p.Default)))
	}
	return text.String()
}

func choices(p about.Parameter) string {
	if p.Switch {
		return "on | off"
	}
	var names []string
	if uint64(len(p.Values)) <= uint64(p.Max-p.Min) { // some have no name
		names = append(names, fmt.Sprintf("%d to %d", p.Min, p.Max))
	}
	for _, v := range p.Values {
		names = append(names, v.Name)
	}
	return strings.Join(names, " | ")
}
