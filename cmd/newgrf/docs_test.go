package main

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheGuidesSamplesAreTrue(t *testing.T) {
	t.Chdir("../..")
	t.Setenv("GITHUB_ACTIONS", "")
	guide, err := os.ReadFile("docs/authors.md")
	if err != nil {
		t.Fatal(err)
	}
	samples := regexp.MustCompile("(?s)```console\n\\$ newgrf (.*?)\n(.*?)```").FindAllStringSubmatch(string(guide), -1)
	if len(samples) == 0 {
		t.Fatal("it has no samples")
	}
	for _, sample := range samples {
		var args []string
		for _, word := range regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(sample[1], -1) {
			args = append(args, strings.Trim(word, `"`))
		}
		var out strings.Builder
		root := rootCommand()
		root.SetOut(&out)
		root.SetArgs(args)
		if err := root.Execute(); err != nil && !errors.Is(err, errFound) {
			t.Errorf("%s: %v", sample[1], err)
		}
		if diff := cmp.Diff(sample[2], out.String()); diff != "" {
			t.Errorf("%s (-guide +got):\n%s", sample[1], diff)
		}
	}
}
