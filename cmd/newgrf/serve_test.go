package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestServeListensOnLoopback(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	root := rootCommand()
	root.SetOut(out)
	root.SetArgs([]string{"serve", "--port=0", "--base=none", "--vehicle=ship", "--year=1999", "--climate=arctic"})
	ended := make(chan error, 1)
	go func() {
		ended <- root.ExecuteContext(ctx)
		out.Close()
	}()

	line, _ := bufio.NewReader(printed).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	response, err := http.Get(address + "api/sets")
	if err != nil {
		t.Fatalf("after %q: %v", line, err)
	}
	defer response.Body.Close()
	type contents struct {
		Start, Climate string
		Vehicles       []struct{ Name string }
	}
	var got contents
	if err := json.NewDecoder(response.Body).Decode(&got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(contents{"year=1999", "arctic", []struct{ Name string }{{"Coaster"}}}, got); diff != "" {
		t.Error(diff)
	}
	stop()
	if err := <-ended; err != nil {
		t.Errorf("on being stopped: %v", err)
	}
}
